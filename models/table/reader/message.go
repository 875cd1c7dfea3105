package reader

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"marginalia/models"
	"marginalia/models/internal/words"
)

func invalid(format string, args ...any) error {
	return models.Errorf(models.CodeInvalid, format, args...)
}

func tooLarge(format string, args ...any) error {
	return models.Errorf(models.CodeTooLarge, format, args...)
}

func warning(code, format string, args ...any) models.Warning {
	return models.Warning{Code: code, Message: fmt.Sprintf(format, args...)}
}

func (imp *Import) warn(code, format string, args ...any) {
	imp.Warnings = append(imp.Warnings, warning(code, format, args...))
}

// clip shortens a user's text to so many characters.
func clip(text string, most int) string {
	for i := range text {
		if most--; most < 0 {
			return text[:i] + "…"
		}
	}
	return text
}

// quote makes a user's text fit for a message: short, on one line, without control characters.
func quote(text string) string { return strconv.Quote(clip(text, 40)) }

func quoteList(texts []string) string {
	const most = 20
	var quoted []string
	for _, text := range texts[:min(most, len(texts))] {
		quoted = append(quoted, quote(text))
	}
	if len(texts) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(quoted, ", "), len(texts)-most)
	}
	return strings.Join(quoted, ", ")
}

// counted gives "1 row" or "2 rows".
func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// lineRange gives "line 3" or "lines 3–9".
func lineRange(from, to int) string {
	if from == to {
		return fmt.Sprintf("line %d", from)
	}
	return fmt.Sprintf("lines %d–%d", from, to)
}

// list gives "a", or "a, b and c".
func list(texts []string) string {
	const most = 12
	if len(texts) > most {
		texts = append(texts[:most:most], fmt.Sprintf("%d more", len(texts)-most))
	}
	return words.List(texts)
}

func (imp *Import) warnOnce(code, format string, args ...any) {
	if !imp.Warns(code) {
		imp.warn(code, format, args...)
	}
}

// Warns says whether there is a warning with this code.
func (imp *Import) Warns(code string) bool { return hasCode(imp.Warnings, code) }

func hasCode(warnings []models.Warning, code string) bool {
	return slices.ContainsFunc(warnings, func(w models.Warning) bool { return w.Code == code })
}
