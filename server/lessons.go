package server

import (
	"net/http"
	"slices"

	"marginalia/models"
	"marginalia/models/notebook"
	"marginalia/static"
	"marginalia/views"
)

func lesson(j *job) error {
	course, err := static.Lessons()
	if err != nil {
		return err
	}
	at := slices.IndexFunc(course, func(n *notebook.Notebook) bool { return n.Lesson == j.name() })
	if at < 0 {
		return models.Errorf(codeNotFound, "There is no lesson of that name. The list of lessons has them all.")
	}
	return sendPage(j, views.Page{Notebook: course[at]})
}

func lessonList(j *job) error {
	course, err := static.Lessons()
	if err != nil {
		return err
	}
	cards, err := views.LessonCards(j.ctx, course)
	if err != nil {
		return err
	}
	return sendHTML(j, http.StatusOK, views.Lessons(cards))
}
