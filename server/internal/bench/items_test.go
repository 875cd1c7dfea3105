package main

import "testing"

func TestEveryTabAndOverlayIsTimed(t *testing.T) {
	items, err := allItems(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if missed := untimed(items); missed != nil {
		t.Errorf("no cell of items.go offers %q", missed)
	}
}
