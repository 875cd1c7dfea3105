// Package words holds the phrases that messages share.
package words

import (
	"fmt"
	"strconv"
	"strings"
)

// List joins names as in "a, b and c", or with semicolons if a name has a comma.
func List(names []string) string {
	last := len(names) - 1
	if last < 1 {
		return strings.Join(names, "")
	}
	between := ", "
	if strings.Contains(strings.Join(names, ""), ",") {
		between = "; "
	}
	return strings.Join(names[:last], between) + " and " + names[last]
}

// Clip shortens a user's text to so many characters.
func Clip(text string, most int) string {
	for i := range text {
		if most--; most < 0 {
			return text[:i] + "…"
		}
	}
	return text
}

// Quote makes a user's value fit for a message: short, on one line, without control characters.
func Quote(value any) string {
	switch v := value.(type) {
	case nil:
		return "null"
	case string:
		return strconv.Quote(Clip(v, 40))
	case []any:
		return "a list"
	case map[string]any:
		return "an object"
	}
	return fmt.Sprint(value)
}
