package main

import "testing"

func TestEveryTabAndOverlayIsTimed(t *testing.T) {
	items, err := allItems(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if missed := untimed(items); len(missed) > 0 {
		t.Errorf("no cell of items.go offers %q", missed)
	}
}
