package static

import (
	"fmt"
	"sync"

	_ "marginalia/models/analysis/activity" // declares the activities that lessons name
	"marginalia/models/notebook"
)

// Lessons returns the notebooks of lessons/, in the order of their files. Callers must not change them.
var Lessons = sync.OnceValues(func() (course []*notebook.Notebook, err error) {
	for _, name := range In("lessons/") {
		n, err := notebook.Decode(Files()[name])
		if err != nil {
			return nil, fmt.Errorf("%s: %s", name, err.Error())
		}
		course = append(course, n)
	}
	return course, nil
})
