package views

import "marginalia/models/notebook"

// The classes by which static/css/4-slide.css sets words beside their figure.
const (
	beside    = "beside"
	withWords = "with-words"
)

// slideParts gives one of those classes, by id, to each cell that does not stand alone.
func slideParts(n *notebook.Notebook) map[string]string {
	parts := map[string]string{}
	for _, slide := range n.Slides() {
		last := len(slide) - 1
		for _, words := range slide[:last] {
			parts[words.ID], parts[slide[last].ID] = beside, withWords
		}
	}
	return parts
}
