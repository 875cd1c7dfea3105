package static

import (
	"fmt"
	"path"
	"strings"
	"sync"

	"marginalia/models/dataset"
	"marginalia/models/notebook"
)

// Exhibit is one notebook of the gallery: some words beside a figure.
type Exhibit struct {
	// Name is its address, after gallery/.
	Name string
	*notebook.Notebook
}

// Gallery returns the notebooks of gallery/, in the order of their files. Callers must not change them.
var Gallery = sync.OnceValues(func() (gallery []Exhibit, err error) {
	for _, file := range In("gallery/") {
		n, err := notebook.Decode(Files()[file])
		if err == nil {
			err = loadSources(n)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %s", file, err.Error())
		}
		_, name, _ := strings.Cut(strings.TrimSuffix(path.Base(file), ".json"), "-")
		gallery = append(gallery, Exhibit{name, n})
	}
	return gallery, nil
})

// loadSources fills in the sets that only name their source, which keeps the files short.
func loadSources(n *notebook.Notebook) error {
	for key, named := range n.Data {
		from := named.Source
		if from == nil || len(named.Points) > 0 {
			continue
		}
		source, _ := dataset.Find(from.Name)
		data, err := notebook.Drawn(source.Title, *from)
		if err != nil {
			return err
		}
		if named.From != nil {
			if data, err = data.Choose(named.From.Choice); err != nil {
				return err
			}
			data.Name = named.Name
		}
		if named.View != nil {
			data.View = named.View
		}
		n.Data[key] = data
	}
	return n.Normalize()
}
