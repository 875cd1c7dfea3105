package dataset

import "marginalia/models/internal/spelling"

// TextCell spells a text for a CSV file, so that no spreadsheet runs it as a formula.
func TextCell(text string) string { return spelling.EscapeText(text) }
