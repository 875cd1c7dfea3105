package notebook

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"marginalia/models/lists"
)

// A Mention is a measure as a text names it: "rmse" for the fit in focus, or "rmse:2" for the second fit.
// static/js/core/mentions.js reads the same two spellings.
type Mention string

const mentionPattern = ` *([a-z][a-z0-9_\\]{0,39}(?: *: *[1-9][0-9]?)?) *`

// The spellings of a mention. Group 1 is for [MentionOf].
var (
	InProse = regexp.MustCompile(`\{\{` + mentionPattern + `\}\}`)
	InMaths = regexp.MustCompile(`\\live *\{` + mentionPattern + `\}`)
)

// MentionOf drops spaces, and the backslash that writers of TeX put before an underscore.
func MentionOf(typed string) Mention {
	return Mention(strings.ReplaceAll(strings.ReplaceAll(typed, " ", ""), `\_`, "_"))
}

// Measure is the name of the measure.
func (m Mention) Measure() string {
	name, _, _ := strings.Cut(string(m), ":")
	return name
}

// Fit counts the cell's fits from 1. It is 0 for the one in focus.
func (m Mention) Fit() int {
	_, number, _ := strings.Cut(string(m), ":")
	fit, _ := strconv.Atoi(number)
	return fit
}

// Mentions lists what the words of some cells may name as measures, once each.
func Mentions(cells ...Cell) (found []Mention) {
	for _, cell := range cells {
		for _, text := range cell.Words() {
			for _, spelling := range []*regexp.Regexp{InProse, InMaths} {
				for _, match := range spelling.FindAllStringSubmatch(text, -1) {
					found = append(found, MentionOf(match[1]))
				}
			}
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// Words lists the texts of a cell that can hold live numbers.
func (c Cell) Words() []string {
	return slices.Concat([]string{c.Text, c.Answer}, c.Choices,
		lists.Map(c.Tasks, func(task Task) string { return task.Text }),
		lists.Map(c.Steps, func(step Step) string { return step.Text }),
		lists.Map(c.Notes, func(note Note) string { return note.Text }))
}

// PastNumberedSteps lists the steps before the present one, counted from 1, whose words hold live numbers.
func (c Cell) PastNumberedSteps() (numbers []int) {
	for i, step := range c.Steps {
		if i+1 < c.Step && Mentions(Cell{Text: step.Text}) != nil {
			numbers = append(numbers, i+1)
		}
	}
	return numbers
}

// PastSets picks out the points of those steps.
func (c Cell) PastSets(all Sets) Sets {
	sets := Sets{}
	for _, number := range c.PastNumberedSteps() {
		step := c.Steps[number-1]
		for _, key := range c.withFigureOf(step.Figure.Cell).DataKeys() {
			saved := cmp.Or(step.Sets[key], key)
			sets[saved] = all[saved]
		}
	}
	return sets
}
