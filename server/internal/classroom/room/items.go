package room

import (
	"slices"
	"strings"

	"marginalia/models/notebook"
)

// Items gives each of a cell's choices or tasks an id that lasts through the teacher's edits. The id is the index here.
type Items []Item

// Item is one choice or task.
type Item struct {
	// Place is its index in the cell's list, or removed.
	Place int `json:"place"`
	// Text is the digest of its latest wording, by which Undo finds a removed item again.
	Text string `json:"text"`
	// First is the digest of its wording when the room first had the cell. Older releases stored a vote as that text.
	First string `json:"first,omitempty"`
}

const removed = -1

// wordings lists a question's choices, or a figure's tasks.
func wordings(cell notebook.Cell) (texts []string) {
	if cell.Type == notebook.Question {
		return cell.Choices
	}
	for _, task := range cell.Tasks {
		texts = append(texts, task.Text)
	}
	return texts
}

func shortDigest(text string) string { return digest(text)[:10] }

var blank = shortDigest("")

// Items returns the items of one of the teacher's cells, even a deleted one.
func (b Book) Items(cellID string) Items {
	items, edited := b.Edited[cellID]
	if cell, _ := b.Cell(cellID); !edited {
		for place, text := range wordings(cell) {
			items = append(items, Item{place, shortDigest(text), shortDigest(text)})
		}
	}
	return items
}

// IDs lists the ids of the items that the cell has now, in their order.
func (items Items) IDs() (ids []int) {
	for place := range items {
		if id := items.at(place); id >= 0 {
			ids = append(ids, id)
		}
	}
	return ids
}

func (items Items) at(place int) int {
	return slices.IndexFunc(items, func(item Item) bool { return item.Place == place })
}

// place returns removed also for an id that was never given out.
func (items Items) place(id int) int {
	if id < 0 || id >= len(items) {
		return removed
	}
	return items[id].Place
}

// after returns the items once their list has been edited from one set of texts to another.
func (items Items) after(before, now []string) Items {
	next := slices.Clone(items)
	for id := range next {
		next[id].Place = removed
	}
	for place, origin := range origins(before, now) {
		text := shortDigest(now[place])
		id := -1
		for other, item := range items {
			broughtBack := item.Place == removed && next[other].Place == removed && item.Text == text
			if id < 0 && (origin >= 0 && item.Place == origin || origin < 0 && broughtBack) {
				id = other
			}
		}
		if id < 0 {
			id, next = len(next), append(next, Item{})
		}
		next[id].Place, next[id].Text = place, text
	}
	return next
}

// origins returns, for each text of an edited list, its index before the edit, or -1 if it is new.
// Unchanged texts are matched first. Between those, a text that has gone and one that has come are one rewording.
func origins(before, now []string) []int {
	from := slices.Repeat([]int{-1}, len(now))
	for _, samePlace := range []bool{true, false} {
		for j := range now {
			for i := range before {
				if from[j] < 0 && before[i] == now[j] && (i == j || !samePlace) && !slices.Contains(from, i) {
					from[j] = i
				}
			}
		}
	}
	gone := gaps(len(before), func(i int) bool { return slices.Contains(from, i) })
	for gap, come := range gaps(len(now), func(j int) bool { return from[j] >= 0 }) {
		for left := gone[gap]; len(left) > 0 && len(come) > 0; {
			a, b := 0, 0
			if len(left) != len(come) {
				a, b = mostAlike(before, left, now, come)
			}
			from[come[b]] = left[a]
			left, come = slices.Delete(left, a, a+1), slices.Delete(come, b, b+1)
		}
	}
	return from
}

// gaps groups the unmatched indices by how many matched ones stand before them.
func gaps(length int, matched func(int) bool) map[int][]int {
	groups, gap := map[int][]int{}, 0
	for i := range length {
		if matched(i) {
			gap++
		} else {
			groups[gap] = append(groups[gap], i)
		}
	}
	return groups
}

// mostAlike finds the pair of texts that share the most at their two ends. It returns places in left and come.
func mostAlike(before []string, left []int, now []string, come []int) (a, b int) {
	most := -1
	for p, i := range left {
		for q, j := range come {
			x, y, head, tail := before[i], now[j], 0, 0
			for head < min(len(x), len(y)) && x[head] == y[head] {
				head++
			}
			for tail < min(len(x), len(y))-head && x[len(x)-1-tail] == y[len(y)-1-tail] {
				tail++
			}
			if head+tail > most {
				a, b, most = p, q, head+tail
			}
		}
	}
	return a, b
}

// vote returns work with the id of its choice, where only the text was stored.
func (items Items) vote(work Work) Work {
	if work.Guess != "" && work.Choice == nil {
		first := shortDigest(work.Guess)
		offered := func(item Item) bool { return item.First == first && item.Place != removed && item.Text != blank }
		if id := slices.IndexFunc(items, offered); id >= 0 {
			work.Choice = &id
		}
	}
	return work
}

func isWritten(choice string) bool { return strings.TrimSpace(choice) != "" }

// chosen returns the index of the choice that work votes for. A blank choice counts as removed.
func (items Items) chosen(cell notebook.Cell, work Work) int {
	if work = items.vote(work); work.Choice != nil {
		if place := items.place(*work.Choice); place >= 0 && place < len(cell.Choices) && isWritten(cell.Choices[place]) {
			return place
		}
	}
	return removed
}

// counts tells whether work answers the question as it now stands.
func (items Items) counts(cell notebook.Cell, work Work) bool {
	if slices.ContainsFunc(cell.Choices, isWritten) {
		return items.chosen(cell, work) != removed
	}
	return work.Guess != "" && items.vote(work).Choice == nil
}
