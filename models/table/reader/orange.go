package reader

import (
	"regexp"
	"slices"
	"strings"

	"marginalia/models/lists"
)

// Orange's tables have a row of types and a row of flags below the names, or both in the names, as in "cD#kind".
var (
	orangeType   = regexp.MustCompile(`^(?:[cdst]|continuous|discrete|string|text|time|\S+( \S+)+|)$`)
	orangeFlag   = regexp.MustCompile(`^(?:(?:[cimw]|class|ignore|meta|weight|\S+=\S+) ?)*$`)
	orangePrefix = regexp.MustCompile(`^([cim]?)([CDST]?)#(.+)`)
)

func orangeRole(kind, flags string) role {
	flagged := func(names ...string) bool {
		return slices.ContainsFunc(strings.Fields(flags), func(f string) bool { return slices.Contains(names, f) })
	}
	return role{
		target:   flagged("c", "class"),
		category: !slices.Contains([]string{"", "c", "continuous", "t", "time"}, kind),
		unwanted: flagged("i", "ignore", "m", "meta", "w", "weight"),
	}
}

// readOrange notes the columns' roles, if the header is Orange's, and extends the header over the flags.
func (l *layout) readOrange(h *header) map[int]role {
	roles := map[int]role{}
	for j, name := range h.names {
		if m := orangePrefix.FindStringSubmatch(name); m != nil && m[1]+m[2] != "" && !strings.HasPrefix(m[3], " ") {
			h.names[j], roles[j] = m[3], orangeRole(strings.ToLower(m[2]), m[1])
		}
	}
	matches := func(i int, pattern *regexp.Regexp) bool {
		return i < len(l.sample) && l.sample[i].values == 0 && lists.Every(l.sample[i].cells, pattern.MatchString)
	}
	isContinuous := func(cell string) bool { return cell == "c" || cell == "continuous" }
	if h.names == nil || !matches(h.index+1, orangeType) ||
		!slices.ContainsFunc(l.sample[h.index+1].cells, isContinuous) {
		return roles
	}
	var flags row
	if h.last = max(h.last, h.index+1); matches(h.index+2, orangeFlag) {
		flags, h.last = l.sample[h.index+2].row, max(h.last, h.index+2)
	}
	for j := range h.names {
		roles[j] = orangeRole(l.sample[h.index+1].cell(j), flags.cell(j))
	}
	return roles
}
