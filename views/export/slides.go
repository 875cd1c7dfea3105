package export

import (
	"cmp"
	"context"

	"marginalia/models/analysis"
	"marginalia/models/budget"
	"marginalia/models/heavy"
	"marginalia/models/notation"
	"marginalia/models/notebook"
	"marginalia/plots/sheet"
)

// Slides returns a notebook as a PDF with a page for each slide, for each step of its figure, and for each answer.
func Slides(ctx context.Context, n *notebook.Notebook, progress analysis.Progress) (file []byte, err error) {
	if heavy.Absent {
		return nil, heavy.Refuse()
	}
	defer func() { err = inTime(err) }()
	ctx, cancel := budget.WithTimeout(ctx, TimeLimit)
	defer cancel()
	all := n.Slides()
	t, advance := talk{macros: notation.Macros{}}, counting(progress, 2*len(all))
	for _, cells := range all {
		if err := cmp.Or(t.add(ctx, n, cells), ctx.Err()); err != nil {
			return nil, err
		}
		advance()
	}
	return sheet.Slides(cmp.Or(n.Title, "Untitled"), n.Author, t.slides).Encode(ctx, "pdf", advance)
}

type talk struct {
	macros notation.Macros
	slides []sheet.Slide
}

// framesOf returns a figure at each of its steps, or as it stands if it has only a start.
func framesOf(cell notebook.Cell, sets notebook.Sets) ([]frame, error) {
	if len(cell.Steps) > 1 {
		return stepFrames(cell, sets)
	}
	f := frame{cell: cell, sets: sets, tab: cell.Tab, withMain: true}
	if len(cell.Steps) == 1 {
		f.text = cell.Steps[0].Text
	}
	return []frame{f}, nil
}

func (t *talk) add(ctx context.Context, n *notebook.Notebook, cells []notebook.Cell) error {
	last := cells[len(cells)-1]
	if figure, found := n.Followed(last); found {
		return t.addFigure(ctx, cells, frame{cell: figure, sets: n.Data, tab: figure.Tab})
	}
	if !last.HasFigure() {
		t.slides = append(t.slides, sheet.Slide{Title: last.Title, Words: t.words(ctx, cells, nil)})
		t.addAnswers(ctx, cells, nil)
		return nil
	}
	frames, err := framesOf(last, n.Data)
	if err != nil {
		return err
	}
	return t.addFigure(ctx, cells, frames...)
}

func (t *talk) addFigure(ctx context.Context, cells []notebook.Cell, frames ...frame) (err error) {
	var e *analysis.Evaluation
	for _, f := range frames {
		if e, err = f.read(ctx, cells); err != nil {
			return err
		}
		slide := sheet.Slide{Title: cells[len(cells)-1].Title, Words: t.words(ctx, cells, e)}
		if slide.Caption = paragraphs(ctx, f.text, e, t.macros); slide.Caption == nil {
			slide.Caption = sheet.Plain(caption(e, f.withMain), false)
		}
		if slide.Figures, err = f.figures(ctx, e, sheet.SlideFigureSize(slide.Words != nil)); err != nil {
			return err
		}
		t.slides = append(t.slides, slide)
	}
	t.addAnswers(ctx, cells, e)
	return nil
}

// read evaluates a frame with the live numbers of some cells' words.
func (f frame) read(ctx context.Context, cells []notebook.Cell) (*analysis.Evaluation, error) {
	e, err := f.evaluate(ctx)
	if err != nil {
		return nil, err
	}
	return e, e.Read(ctx, notebook.Mentions(cells...))
}

func (t *talk) words(ctx context.Context, cells []notebook.Cell, e *analysis.Evaluation) (words []sheet.Paragraph) {
	item := func(marker, text string) {
		for i, p := range paragraphs(ctx, text, e, t.macros) {
			if p.Depth++; i == 0 {
				p.Marker = marker
			}
			words = append(words, p)
		}
	}
	for _, cell := range cells {
		if len(cells) > 1 && !cell.HasFigure() {
			words = append(words, sheet.Plain(cell.Title, true)...)
		}
		words = append(words, paragraphs(ctx, cell.Text, e, t.macros)...)
		for i, choice := range cell.Choices {
			item(letter(i)+".", choice)
		}
		for _, task := range cell.Tasks {
			item("☐", task.Text)
		}
	}
	return words
}

func letter(choice int) string { return string(rune('A' + choice)) }

// answerOf is Markdown, and empty if a cell has no answer.
func answerOf(cell notebook.Cell) string {
	if cell.Correct > 0 {
		return "**" + letter(cell.Correct-1) + ".** " + cell.Choices[cell.Correct-1] + "\n\n" + cell.Answer
	}
	return cell.Answer
}

// addAnswers gives each answer a page after its question's, with the same figure.
func (t *talk) addAnswers(ctx context.Context, cells []notebook.Cell, e *analysis.Evaluation) {
	for _, cell := range cells {
		if answer := answerOf(cell); answer != "" {
			slide := t.slides[len(t.slides)-1]
			slide.Words = append(sheet.Plain("Answer", true), paragraphs(ctx, answer, e, t.macros)...)
			t.slides = append(t.slides, slide)
		}
	}
}
