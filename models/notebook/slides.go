package notebook

import "strings"

// Slides groups the cells as they are shown: each figure with the words that stand beside it, and any other alone.
// static/js/core/slides.js does the same for a notebook that is being edited.
func (n *Notebook) Slides() (slides [][]Cell) {
	for start := 0; start < len(n.Cells); {
		end := start
		for end < len(n.Cells) && n.Cells[end].Beside && !n.Cells[end].HasFigure() {
			end++
		}
		if end == len(n.Cells) || !n.Cells[end].HasFigure() {
			end = start
		}
		slides, start = append(slides, n.Cells[start:end+1]), end+1
	}
	return slides
}

// HoldsAnswerBack reports whether a question has its guess, and waits for the reader to try it.
func (c Cell) HoldsAnswerBack() bool { return c.TryFirst && c.Guess != "" && !c.Revealed }

// Choice returns one of a question's choices, counted from 1. It is empty where there is none, or that is blank.
func (c Cell) Choice(number int) string {
	if number < 1 || number > len(c.Choices) || strings.TrimSpace(c.Choices[number-1]) == "" {
		return ""
	}
	return c.Choices[number-1]
}
