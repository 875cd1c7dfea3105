package views

import (
	"strings"
	"testing"

	"marginalia/models/notebook"
)

func withKept(kept string) (*notebook.Notebook, error) {
	return notebook.Decode([]byte(`{"format": "marginalia", "version": 3, "title": "", "cells": [
		{"id": "fit", "type": "regression", "data": "d"}, {"id": "kept", ` + kept + `}],
		"data": {"d": {"points": [{"x": 1, "y": 2}, {"x": 2, "y": 5}, {"x": 3, "y": 4}, {"x": 4, "y": 9}]}}}`))
}

func TestAKeptTabIsExportedWhileItHasItsFigure(t *testing.T) {
	for of, drawn := range map[string]bool{"fit": true, "gone": false, "kept": false} {
		n, err := withKept(`"type": "tab", "tab": "residuals", "of": "` + of + `"`)
		if err != nil {
			t.Fatal(err)
		}
		page, err := ExportHTML(t.Context(), n)
		if got := strings.Contains(string(page), `data-figure="residuals/`); err != nil || got != drawn {
			t.Errorf("of %s: drawn is %v, with error %v", of, got, err)
		}
	}
}

func TestAKeptTabNamesItsFigureAndItsTab(t *testing.T) {
	for _, kept := range []string{`"type": "tab", "of": "fit"`, `"type": "tab", "tab": "roc"`, `"type": "text", "of": "fit"`} {
		if _, err := withKept(kept); err == nil || !strings.Contains(err.Error(), "kept tab") {
			t.Errorf("%s gives %v", kept, err)
		}
	}
}
