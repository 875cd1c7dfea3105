package server

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"

	"marginalia/models"
	"marginalia/models/notebook"
	"marginalia/plots"
	"marginalia/static"
	"marginalia/views"
)

// lessons holds the notebooks of static/lessons, in the order of their files. Nothing changes them.
var lessons = sync.OnceValues(func() (course []*notebook.Notebook, err error) {
	for _, name := range static.In("lessons/") {
		n, err := notebook.Decode(static.Files()[name])
		if err != nil {
			return nil, fmt.Errorf("%s: %s", name, err.Error())
		}
		course = append(course, n)
	}
	return course, nil
})

func lesson(j *job) error {
	course, err := lessons()
	if err != nil {
		return err
	}
	at := slices.IndexFunc(course, func(n *notebook.Notebook) bool { return n.Lesson == j.name() })
	if at < 0 {
		return models.Errorf(codeNotFound, "There is no lesson of that name. The list of lessons has them all.")
	}
	return sendPage(j, views.Page{Notebook: course[at]})
}

// lessonList shows each lesson by its opening paragraph and by its cell called "cover", or else its first figure.
func lessonList(j *job) error {
	course, err := lessons()
	if err != nil {
		return err
	}
	var cards []views.LessonCard
	for _, n := range course {
		cell, data, err := n.Cell("cover")
		if err != nil {
			cell = n.Cells[slices.IndexFunc(n.Cells, notebook.Cell.HasFigure)]
			data = n.Data[cell.Data]
		}
		e, err := notebook.Evaluate(j.ctx, cell, data)
		if err != nil {
			return err
		}
		summary, _, _ := strings.Cut(n.Cells[0].Text, "\n\n")
		cards = append(cards, views.LessonCard{Name: n.Lesson, Title: n.Title, Summary: summary, Thumbnail: plots.Thumbnail(e, plots.Size{Width: 320, Height: 200})})
	}
	return sendHTML(j, http.StatusOK, views.Lessons(cards))
}
