package views

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"marginalia/models"
	"marginalia/models/lists"
	"marginalia/models/notation"
	"marginalia/models/table"
	"marginalia/models/table/reader"
	"marginalia/views/ui"
)

const (
	shownSkips   = 50
	shownColumns = 200
	shownClasses = 50
)

// tick is a box in the preview, and what it adds to the query.
type tick struct {
	name, value, label string
	checked            bool
}

// importNotice is something that the reader says of the file, with the box that reverses it.
type importNotice struct {
	code     string
	messages []string
	box      *tick
}

// notices keeps a reading's box in its place after it is ticked, when the reader no longer speaks of it.
func (p Preview) notices() (notices []importNotice) {
	warnings := slices.Clone(p.Table.Warnings)
	for _, reading := range reader.Overrulable() {
		notice := importNotice{code: reading.Code,
			box: &tick{"overrule", reading.Code, reading.Instead, p.Options.Overrules(reading.Code)}}
		warnings = slices.DeleteFunc(warnings, func(w models.Warning) bool {
			if w.Code == reading.Code {
				notice.messages = append(notice.messages, w.Message)
			}
			return w.Code == reading.Code
		})
		if notice.messages != nil || notice.box.checked {
			notices = append(notices, notice)
		}
	}
	for i, w := range warnings {
		if w.Message != p.Refusal && (w.Code != "encoding" || p.Refusal == "") {
			notices = append(notices, importNotice{code: strconv.Itoa(i), messages: []string{w.Message}})
		}
	}
	return notices
}

func (p Preview) useLabel() string {
	if n := len(p.Outcome.Points.Points); n > 1 {
		return fmt.Sprintf("Use these %d points", n)
	}
	return "Use this point"
}

func (p Preview) replacing() string {
	text := "Using them replaces the cell’s points, and Undo brings those back."
	switch {
	case p.NoMore != "":
		return text + " They cannot be added. " + p.NoMore
	case p.NoTest != "":
		return text + " " + p.NoTest
	case p.Joining != nil:
		return text + " Added, they take the cell’s columns, formulas, filters and groups, which gives " +
			notation.Plural(len(p.Joining.Points), "point") + "."
	}
	return text
}

// question asks whether the file's columns are the cell's under other names, with the box that says so.
func (p Preview) question() []importNotice {
	if len(p.Unlike) == 0 {
		return nil
	}
	var own, claims []string
	for _, pair := range p.Unlike {
		own, claims = append(own, "“"+pair[0]+"”"), append(claims, "“"+pair[1]+"” stands for “"+pair[0]+"”")
	}
	claim := strings.Join(claims, ", and ")
	text := "To be added to the cell’s points, these need " + strings.Join(own, " and ") +
		". Which column is that here? Choose it above, and tick the box."
	return []importNotice{{"alike", []string{text}, &tick{"alike", claim, claim, p.Confirmed == claim}}}
}

// mayJoin says whether the file's points can be offered to the cell's own, given any obstacle.
func (p Preview) mayJoin(obstacle string) bool {
	return p.Own > 0 && obstacle == "" && (len(p.Unlike) == 0 || p.question()[0].box.checked)
}

func (p Preview) sharing() string {
	if p.Sharers == 1 {
		return "Another cell shares this cell’s points. It changes too, and its automatic settings follow."
	}
	return fmt.Sprintf("%d other cells share this cell’s points. They change too, and their automatic settings follow.",
		p.Sharers)
}

func (p Preview) columnOptions(numericOnly bool) (options []ui.Option) {
	for i, name := range p.Table.Columns[:min(len(p.Table.Columns), shownColumns)] {
		if !numericOnly || p.Table.Kinds[i].Numeric() || i == p.Table.X || i == p.Table.Y {
			options = append(options, ui.Option{name, name})
		}
	}
	return options
}

func (p Preview) column(i int) string {
	if i < 0 {
		return ""
	}
	return p.Table.Columns[i]
}

// inputTicks offers each further input, and all at once. While that is ticked, it stands alone.
func (p Preview) inputTicks() (ticks []tick) {
	t := p.Table
	all := tick{"inputs", "all", "All the others", slices.Contains(p.Options.Inputs, "all")}
	isColumn := slices.Contains(t.Columns, "all")
	if slices.Contains(p.Options.Inputs, "all") && !isColumn {
		return []tick{all}
	}
	for i, name := range t.Columns[:min(len(t.Columns), shownColumns)] {
		if (t.Kinds[i] != table.Text || slices.Contains(t.Inputs, i)) && i != t.X && i != t.Y && i != t.Class {
			ticks = append(ticks, tick{"inputs", name, name, slices.Contains(t.Inputs, i)})
		}
	}
	if len(ticks) > 2 && !isColumn {
		return append([]tick{all}, ticks...)
	}
	return ticks
}

// classTicks starts with every class ticked, or with none where they are too many for a fit.
func (p Preview) classTicks() (ticks []tick) {
	classes := p.Table.Classes
	all := p.Options.Classes == nil && (len(classes) <= models.MaxClasses || p.Options.Positive != "")
	for _, class := range classes[:min(len(classes), shownClasses)] {
		label := fmt.Sprintf("%s (%d)", class.Name, class.Count)
		ticks = append(ticks, tick{"classes", class.Name, label, all || slices.Contains(p.Options.Classes, class.Name)})
	}
	return ticks
}

func (p Preview) rivalOptions() []ui.Option {
	options := []ui.Option{{"", "each class"}}
	for _, class := range p.Table.Classes[:min(len(p.Table.Classes), shownClasses)] {
		options = append(options, ui.Option{class.Name, class.Name + " against the rest"})
	}
	return options
}

// logTicks lists the axes whose values suggest a log scale, or else the others that could have one.
func (p Preview) logTicks(suggested bool) (ticks []tick) {
	t := p.Table
	for i, axis := range []struct {
		name       string
		column     int
		log, dated bool
	}{{"x", t.X, t.XLog, t.XDate || t.XTime}, {"y", t.Y, t.YLog, t.YDate || t.YTime}} {
		checked := axis.log || slices.Contains(p.Options.Log, axis.name)
		if axis.column < 0 || t.SuitsLog[i] != suggested || axis.dated && !checked {
			continue
		}
		label := "Log scale for " + p.column(axis.column)
		if suggested {
			label += ", which spans several decades"
		}
		ticks = append(ticks, tick{"log", axis.name, label, checked})
	}
	return ticks
}

func (p Preview) otherTicks() []tick {
	ticks := p.logTicks(false)
	if p.Table.HeaderChoices != nil || p.Options.Across {
		ticks = append(ticks, tick{"across", "true", "The table runs across", p.Options.Across})
	}
	return ticks
}

func (p Preview) headerOptions() []ui.Option {
	options := []ui.Option{{"", "as found"}, {"none", "none"}}
	if line := p.Table.HeaderLine; p.Options.Header == "" && line > 0 {
		options[0].Label = fmt.Sprintf("as found, on line %d", line)
	}
	for _, line := range p.Table.HeaderChoices {
		options = append(options, ui.Option{strconv.Itoa(line), fmt.Sprintf("line %d", line)})
	}
	return options
}

func encodingOptions() []ui.Option {
	return []ui.Option{
		{"", "UTF-8"},
		{"windows-1252", "Western European"},
		{"windows-1250", "Central European"},
		{"windows-1251", "Cyrillic"},
		{"windows-1253", "Greek"},
		{"windows-1254", "Turkish"},
		{"windows-1255", "Hebrew"},
		{"windows-1256", "Arabic"},
		{"windows-1257", "Baltic"},
		{"windows-874", "Thai"},
		{"shift_jis", "Japanese"},
		{"gb18030", "Chinese, simplified"},
		{"big5", "Chinese, traditional"},
		{"euc-kr", "Korean"},
		{"macintosh", "Mac Roman"},
	}
}

func named(names []string) (options []ui.Option) {
	return lists.Map(names, func(name string) ui.Option { return ui.Option{name, name} })
}

func (p Preview) uses(column int) bool {
	t := p.Table
	return column == t.X || column == t.Y || column == t.Class || slices.Contains(t.Inputs, column)
}

// withoutNoise shortens a workbook's 18.100000000000001 to the same number, 18.1.
func withoutNoise(field string) string {
	if value, err := strconv.ParseFloat(field, 64); err == nil && len(field) > 16 &&
		len(ui.Exact(value)) < len(field) &&
		strings.Contains(field, ".") {
		return ui.Exact(value)
	}
	return field
}
