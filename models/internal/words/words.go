// Package words holds the phrases that messages share.
package words

import (
	"fmt"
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

// Quote shows a user's value in a message, cut short if it is long.
func Quote(value any) string {
	switch v := value.(type) {
	case nil:
		return "null"
	case string:
		return fmt.Sprintf("%.40q", v)
	case []any:
		return "a list"
	case map[string]any:
		return "an object"
	}
	return fmt.Sprint(value)
}
