package browsertest

import (
	"testing"

	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/page"
)

func TestSeveralHandInsMakeOneTable(t *testing.T) {
	b := serve(t).open(bookOf(lineCell))
	handed := func(name, guess string) string {
		return b.file(name+".json", asJSON(map[string]any{
			"format": "marginalia", "version": 2, "title": "Homework", "author": name, "cells": []map[string]any{{
				"id": "q", "type": "question", "title": "Which", "choices": []string{"$x_1$", "$x_2$"}, "correct": 2,
				"guess": guess, "try_first": true,
			}},
		}))
	}
	files := []string{handed("Ann", "$x_2$"), handed("Bo", "$x_1$"), b.file("stray.csv", "x,y\n1,2\n")}
	call(b, page.SetInterceptFileChooserDialog, page.SetInterceptFileChooserDialogParams{Enabled: true})
	b.click(fileMenu)
	chooser := await(b, page.FileChooserOpened, func() { b.press(action("open")) })
	call(b, dom.SetFileInputFiles, dom.SetFileInputFilesParams{Files: files, BackendNodeID: chooser.BackendNodeID})
	b.see("#results td|This is no notebook")
	_, table := b.download("#results [data-csv]")
	contains(t, "the CSV", table, "Ann,Ann.json,,Homework,1,0,no,$x_2$,yes\nBo,Bo.json,,Homework,0,0,no,$x_1$,no\n")

	b.click("#results button|Bo.json")
	b.see("#author-note|Handed in by Bo. Right answers: 0 of 1. Wrong: Which")
	b.see(".answer .wrong .katex")
}
