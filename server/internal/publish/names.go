package publish

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// addressNames are those in use in one folder.
type addressNames map[string]bool

var (
	accents  = regexp.MustCompile(`\p{Mn}`)
	notPlain = regexp.MustCompile(`[^a-z0-9_]+`)
)

// take returns a name that needs no escaping, and that no file system confuses with an earlier one.
func (used addressNames) take(wanted string) string {
	plain := accents.ReplaceAllString(norm.NFD.String(strings.ToLower(wanted)), "")
	plain = cmp.Or(strings.Trim(notPlain.ReplaceAllString(plain, "-"), "-"), "page")
	name := plain
	for i := 2; used[name]; i++ {
		name = fmt.Sprint(plain, "-", i)
	}
	used[name] = true
	return name
}
