package export

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/analysis/jupyter"
	"marginalia/models/budget"
	"marginalia/models/heavy"
	"marginalia/models/notebook"
	"marginalia/views/markdown"
)

// Jupyter returns a notebook as an .ipynb file, in version 4.5 of that format.
func Jupyter(ctx context.Context, n *notebook.Notebook, progress analysis.Progress) (file []byte, err error) {
	if heavy.Absent {
		return nil, heavy.Refuse()
	}
	defer func() { err = inTime(err) }()
	ctx, cancel := budget.WithTimeout(ctx, TimeLimit)
	defer cancel()
	var body, head ipynb
	slides := n.Slides()
	advance := counting(progress, len(slides))
	for _, cells := range slides {
		if err := cmp.Or(body.addSlide(ctx, cells, n.Data), ctx.Err()); err != nil {
			return nil, err
		}
		advance()
	}
	head.addWords(nil, heading("#", cmp.Or(n.Title, "Untitled")), n.Author,
		"Made with Marginalia. It needs scikit-learn, pandas and matplotlib.")
	head.addCode(body.code.Setup()...)
	cells := slices.Concat(head.cells, body.cells)
	for i, cell := range cells {
		cell["id"] = "cell-" + strconv.Itoa(i+1)
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	err = encoder.Encode(object{"nbformat": 4, "nbformat_minor": 5, "cells": cells, "metadata": object{
		"kernelspec":    object{"name": "python3", "display_name": "Python 3", "language": "python"},
		"language_info": object{"name": "python"},
	}})
	return out.Bytes(), err
}

type object = map[string]any

type ipynb struct {
	code  jupyter.Writer
	cells []object
	bytes int
}

// maxJupyterSize is needed beside the notebook's own limit, since one set of points is written out once for
// regressions and again for classifiers.
const maxJupyterSize = 64 << 20

func (b *ipynb) add(kind, source string) object {
	cell := object{"cell_type": kind, "metadata": object{}, "source": slices.Collect(strings.Lines(source))}
	b.cells, b.bytes = append(b.cells, cell), b.bytes+len(source)
	return cell
}

func (b *ipynb) addCode(sources ...string) {
	for _, source := range sources {
		cell := b.add("code", source)
		cell["execution_count"], cell["outputs"] = nil, []any{}
	}
}

func forJupyter(text string, e *analysis.Evaluation) string {
	return markdown.ForJupyter(markdown.WithNumbers(text, e))
}

// addWords adds a cell of Markdown, unless all its parts are empty.
func (b *ipynb) addWords(e *analysis.Evaluation, parts ...string) {
	parts = slices.DeleteFunc(parts, func(part string) bool { return strings.TrimSpace(part) == "" })
	for i, part := range parts {
		parts[i] = forJupyter(part, e)
	}
	if len(parts) > 0 {
		b.add("markdown", strings.Join(parts, "\n\n"))
	}
}

func heading(marks, title string) string {
	if title == "" {
		return ""
	}
	return marks + " " + strings.Join(strings.Fields(title), " ")
}

func (b *ipynb) addCellWords(cell notebook.Cell, e *analysis.Evaluation) {
	var list []string
	for i, choice := range cell.Choices {
		list = append(list, "- **"+letter(i)+".** "+choice)
	}
	for _, task := range cell.Tasks {
		list = append(list, "- [ ] "+task.Text)
	}
	b.addWords(e, heading("##", cell.Title), cell.Text, strings.Join(list, "\n"))
	if answer := answerOf(cell); answer != "" {
		b.add("markdown", "<details><summary>Answer</summary>\n\n"+forJupyter(answer, e)+"\n\n</details>")
	}
}

// addSlide writes a figure at each of its steps and as it stands, but no code twice.
func (b *ipynb) addSlide(ctx context.Context, cells []notebook.Cell, sets notebook.Sets) error {
	last := cells[len(cells)-1]
	if !last.HasFigure() {
		b.addCellWords(last, nil)
		return nil
	}
	e, err := frame{cell: last, sets: sets}.read(ctx, cells)
	if err != nil {
		return err
	}
	for _, cell := range cells {
		b.addCellWords(cell, e)
	}
	steps, err := stepFrames(last, sets)
	if err != nil {
		return err
	}
	var written []string
	write := func(code []string) {
		if own := code[len(code)-1]; !slices.Contains(written, own) {
			b.addCode(code...)
			written = append(written, own)
		}
	}
	if len(steps) < 2 {
		steps = nil
	}
	for i, step := range steps {
		then, err := step.read(ctx, cells)
		if err != nil {
			return err
		}
		b.addWords(then, "**Step "+strconv.Itoa(i+1)+".** "+step.text)
		write(b.code.Figure(then))
	}
	code := b.code.Figure(e)
	if steps != nil && !slices.Contains(written, code[len(code)-1]) {
		b.addWords(nil, "**As it stands now.**")
	}
	if write(code); b.bytes > maxJupyterSize {
		return models.Errorf(models.CodeTooLarge,
			"The Jupyter notebook would be larger than %d MB. Export fewer cells.", maxJupyterSize>>20)
	}
	return nil
}
