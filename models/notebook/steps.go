package notebook

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strconv"
)

// MaxSteps bounds the steps of one figure.
const MaxSteps = 20

// A Step is a saved state of a figure. The first is the figure's start. static/js/core/steps.js makes them.
type Step struct {
	// Text is a line of Markdown.
	Text   string `json:"text,omitempty"`
	Figure Figure `json:"figure"`
	// Sets gives, for each key that Figure names, the key of the saved copy of those points. No cell works on a saved
	// copy, so nothing that is done to a figure can reach its steps.
	Sets map[string]string `json:"sets,omitempty"`
}

// Figure is a cell with only the fields that a step saves.
type Figure struct {
	Cell
	// These hide the cell's own from JSON.
	ID   string `json:"id,omitempty"`
	Type string `json:"type,omitempty"`
}

// Figure returns what a step saves of the cell.
func (c Cell) Figure() Figure { return Figure{Cell: Cell{}.withFigureOf(c)} }

// SavedKeys lists the sets of points that the cell's steps hold.
func (c Cell) SavedKeys() (keys []string) {
	for _, step := range c.Steps {
		keys = slices.AppendSeq(keys, maps.Values(step.Sets))
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// AtStep returns the cell as one of its steps saved it, counted from 1, with its points as they were then.
func (c Cell) AtStep(number int, all Sets) (Cell, Sets, error) {
	if number < 1 || number > len(c.Steps) {
		return c, nil, invalid("The cell %.40q has no step %d: it has %d.", c.ID, number, len(c.Steps))
	}
	step, sets := c.Steps[number-1], Sets{}
	c = c.withFigureOf(step.Figure.Cell)
	c.Step = number
	for _, key := range c.DataKeys() {
		saved := cmp.Or(step.Sets[key], key)
		data, found := all[saved]
		if !found {
			return c, nil, invalid("The points of step %d, %.40q, are not in the notebook.", number, saved)
		}
		sets[key] = data
	}
	return c, sets, nil
}

// WithoutSteps returns the cell as it stands, with nothing to go back to.
func (c Cell) WithoutSteps() Cell {
	c.Steps, c.Step = nil, 0
	return c
}

// checkSteps checks what a request about one cell holds of its steps, which is not their points.
func (c *Cell) checkSteps() error {
	c.Step = cmp.Or(c.Step, min(1, len(c.Steps)))
	if c.Step < 0 || c.Step > len(c.Steps) {
		return invalid("It has %d steps, counted from 1, and cannot be at step %d.", len(c.Steps), c.Step)
	}
	err := atMost("steps", len(c.Steps), MaxSteps)
	for _, step := range c.Steps {
		err = cmp.Or(err, checkLengths(MaxTextLength, step.Text))
	}
	return err
}

// normalizeSteps checks and spells out each step of a cell. A step that names points in use gets a copy of them.
func (n *Notebook) normalizeSteps(cell *Cell, inUse map[string]bool) error {
	cell.Steps = slices.Clone(cell.Steps)
	for i, step := range cell.Steps {
		then, sets, err := cell.AtStep(i+1, n.Data)
		if err != nil {
			return err
		}
		if then, sets, err = Normalized(then, sets); err != nil {
			return numbered("Step", i, err)
		}
		cell.Steps[i] = Step{Text: step.Text, Figure: then.Figure(), Sets: map[string]string{}}
		for _, key := range then.DataKeys() {
			saved := cmp.Or(step.Sets[key], key)
			if inUse[saved] {
				saved = n.keyForCopy(saved, inUse)
			}
			n.Data[saved], cell.Steps[i].Sets[key] = sets[key], saved
		}
	}
	return nil
}

// keyForCopy returns a key that is free, or that already holds a saved copy of a set.
func (n *Notebook) keyForCopy(key string, inUse map[string]bool) string {
	for i := 1; ; i++ {
		candidate := key + "-" + strconv.Itoa(i)
		if data, taken := n.Data[candidate]; !inUse[candidate] && (!taken || reflect.DeepEqual(data, n.Data[key])) {
			return candidate
		}
	}
}

// keysInUse holds the keys that cells work on, now or at any step.
func (n *Notebook) keysInUse() map[string]bool {
	used := map[string]bool{}
	for _, cell := range n.Cells {
		keys := cell.DataKeys()
		for _, step := range cell.Steps {
			keys = append(keys, cell.withFigureOf(step.Figure.Cell).DataKeys()...)
		}
		for _, key := range keys {
			used[key] = true
		}
	}
	return used
}
