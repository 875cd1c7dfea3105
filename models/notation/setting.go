package notation

import (
	"cmp"

	"marginalia/models"
)

var choiceWords = map[string]string{
	models.OneAgainstOne:  "one against one",
	models.OneAgainstRest: "one against the rest",
}

// Choice puts a value of a parameter that is a choice in plain words.
func Choice(value string) string { return cmp.Or(choiceWords[value], value) }
