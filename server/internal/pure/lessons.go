package pure

import (
	"net/http"

	"marginalia/models"
	"marginalia/models/lists"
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
	n, found := lists.Find(course, func(n *notebook.Notebook) bool { return n.Lesson == j.Name() })
	if !found {
		return models.Errorf(web.CodeNotFound, "There is no lesson of that name. The list of lessons has them all.")
	}
	return web.SendPage(j, views.Page{Notebook: n})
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
