// Package search finds data sets, models, settings, overlays, tabs, exhibits and lessons by ordinary words.
// It knows them only from the tables that declare them.
package search

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"marginalia/models/lists"
)

// An Entry is one thing that can be found.
type Entry struct {
	Kind, Title, About string
	// Address is where it is. Without one, it has a Step.
	Address string
	Step    Step
	// names are further words for it, and body is all that it says.
	names, body string
}

// A Step is what the page does to show an entry. static/js/app/search.js takes it.
type Step struct {
	// Type is that of the cell that it is for, or empty for either.
	Type string `json:"type,omitempty"`
	// Load names points for a new cell.
	Load string `json:"load,omitempty"`
	// Edit is made unless the cell has a Control already, which is a selector of what to bring into focus.
	Edit    map[string]any `json:"edit,omitempty"`
	Control string         `json:"control,omitempty"`
	Show    string         `json:"show,omitempty"`
	Tab     string         `json:"tab,omitempty"`
}

// An Index holds entries with their words.
type Index []indexed

type indexed struct {
	Entry
	// words holds those of the title, the names, the sentence and the body.
	words [len(weights)][]string
}

var weights = [...]float64{4, 3, 1.5, 0.3}

const (
	mostFound = 12
	mostWords = 12
)

func newIndex(entries []Entry) (index Index) {
	for _, e := range entries {
		item := indexed{Entry: e}
		for i, text := range []string{e.Title, e.names + " " + e.Kind, e.About, e.body} {
			item.words[i] = slices.Compact(slices.Sorted(slices.Values(wordsOf(text))))
		}
		index = append(index, item)
	}
	return index
}

// WithoutPages is the index of a site that has no lessons and no gallery.
func (index Index) WithoutPages() Index {
	return lists.Drop(index, func(item indexed) bool { return item.Address != "" })
}

// Find returns the entries that have every word of a query, best first. If none has, it settles for the most.
func (index Index) Find(query string) (found []Entry) {
	asked := wordsOf(query)
	asked = asked[:min(len(asked), mostWords)]
	type match struct {
		Entry
		words int
		score float64
	}
	var matches []match
	for _, item := range index {
		m := match{Entry: item.Entry}
		for _, word := range asked {
			if score := item.score(word); score > 0 {
				m.words, m.score = m.words+1, m.score+score
			}
		}
		// Of two equals, the one whose title says less besides is the nearer.
		m.score -= 0.01 * float64(len(item.words[0]))
		matches = append(matches, m)
	}
	slices.SortStableFunc(matches, func(a, b match) int { return cmp.Or(b.words-a.words, cmp.Compare(b.score, a.score)) })
	for _, m := range matches[:min(len(matches), mostFound)] {
		if m.words > 0 && m.words == matches[0].words {
			found = append(found, m.Entry)
		}
	}
	return found
}

// score counts a word where it weighs most. One that is only begun counts a little less.
func (item indexed) score(word string) (best float64) {
	for i, words := range item.words {
		if at, whole := slices.BinarySearch(words, word); whole {
			best = max(best, weights[i])
		} else if at < len(words) && strings.HasPrefix(words[at], word) {
			best = max(best, 0.7*weights[i])
		}
	}
	return best
}

var (
	spellings = strings.NewReplacer(
		"λ", " lambda ", "γ", " gamma ", "α", " alpha ", "ε", " epsilon ", "σ", " sigma ", "²", "2", "iz", "is", "’s", "", "'s", "")
	fillers = strings.Fields("a an and for how i in is me of on the to what with")
)

// wordsOf splits a text, and makes one word of those that differ only in case, spelling or number.
func wordsOf(text string) (words []string) {
	parts := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	for _, word := range strings.FieldsFunc(spellings.Replace(strings.ToLower(text)), parts) {
		if len(word) > 3 && !strings.HasSuffix(word, "ss") {
			word = strings.TrimSuffix(word, "s")
		}
		if !slices.Contains(fillers, word) {
			words = append(words, word)
		}
	}
	return words
}
