package canvas

import (
	"slices"
	"strconv"
	"strings"

	"marginalia/models/lists"

	"gonum.org/v1/plot/vg"
)

// FitApart shortens names to a width, so that those that differ still do. Names that would be cut alike lose the
// start that they share, and are numbered if even that is not enough.
func FitApart(names []string, style TextStyle, width vg.Length) []string {
	short := lists.Map(names, func(name string) string { return Fit(name, style, width) })
	for _, group := range clashes(names, short) {
		shared := names[group[0]]
		for _, i := range group {
			shared = sharedStart(shared, names[i])
		}
		// The cut falls between words if the rest then fits.
		words, room := shared[:strings.LastIndexAny(shared, " _-/")+1], width
		tooLong := func(i int) bool { return Width("…"+names[i][len(words):], style) > width }
		if len(shared)-len(words) < 4 || !slices.ContainsFunc(group, tooLong) {
			shared = words
		}
		if shared == "" {
			continue
		}
		rests := lists.Map(group, func(i int) string { return names[i][len(shared):] })
		rests = FitApart(rests, style, width-Width("…", style))
		for _, rest := range rests {
			room = min(room, width-Width(rest, style))
		}
		head := strings.TrimRight(Fit(strings.TrimSpace(shared)+"…", style, room), "…") + "…"
		for k, i := range group {
			if short[i] != names[i] {
				short[i] = head + strings.TrimPrefix(rests[k], "…")
			}
		}
	}
	tooWide := func(text string) bool { return Width(text, style) > max(width, Width("…", style)) }
	if clashes(names, short) != nil || slices.ContainsFunc(short, tooWide) {
		for i, name := range names {
			number := strconv.Itoa(i+1) + " "
			short[i] = number + Fit(name, style, width-Width(number, style))
		}
	}
	return short
}

// clashes lists the groups of different names that have the same short form.
func clashes(names, short []string) (groups [][]int) {
	for first := range names {
		var group []int
		for i := range names {
			if short[i] == short[first] {
				group = append(group, i)
			}
		}
		if group[0] == first && slices.ContainsFunc(group, func(i int) bool { return names[i] != names[first] }) {
			groups = append(groups, group)
		}
	}
	return groups
}

func sharedStart(a, b string) string {
	for at, r := range a {
		if !strings.HasPrefix(b[min(at, len(b)):], string(r)) {
			return a[:at]
		}
	}
	return a
}
