package views

import "marginalia/models/notebook"

// The classes by which static/css/4-scene.css sets words beside their figure.
const (
	beside    = "beside"
	withWords = "with-words"
)

// slideParts gives one of those classes, by id, to each cell that does not stand alone.
func slideParts(n *notebook.Notebook) map[string]string {
	parts := map[string]string{}
	for _, scene := range n.Scenes() {
		last := len(scene) - 1
		for _, words := range scene[:last] {
			parts[words.ID], parts[scene[last].ID] = beside, withWords
		}
	}
	return parts
}
