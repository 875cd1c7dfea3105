package pure

import (
	"net/http"
	"slices"

	"marginalia/models"
	"marginalia/models/notebook"
	"marginalia/server/internal/web"
	"marginalia/static"
	"marginalia/views"
)

func lesson(j *web.Job) error {
	course, err := static.Lessons()
	if err != nil {
		return err
	}
	at := slices.IndexFunc(course, func(n *notebook.Notebook) bool { return n.Lesson == j.Name() })
	if at < 0 {
		return models.Errorf(web.CodeNotFound, "There is no lesson of that name. The list of lessons has them all.")
	}
	return web.SendPage(j, views.Page{Notebook: course[at]})
}

func lessonList(j *web.Job) error {
	course, err := static.Lessons()
	if err != nil {
		return err
	}
	cards, err := views.LessonCards(j.Ctx, course)
	if err != nil {
		return err
	}
	return web.SendHTML(j, http.StatusOK, views.Lessons(cards))
}
