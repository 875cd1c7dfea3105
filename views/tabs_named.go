package views

import (
	"slices"

	"marginalia/models/analysis"
)

// TabTitled returns the offered tab that a reader opens by pressing what has this title, or "" if there is none.
func TabTitled(e *analysis.Evaluation, title string) string {
	offered := OfferedTabs(e)
	for _, t := range tabs {
		if (t.title == title || t.group == title) && slices.Contains(offered, t.name) {
			return t.name
		}
	}
	return ""
}
