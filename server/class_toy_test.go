package server

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"marginalia/models/analysis/activity"
	"marginalia/models/notebook"
)

// A toy activity, which this file alone knows of: everyone marks where the next point will fall.
func init() {
	activity.Declare(activity.Activity{
		Name: "next", Title: "Everyone guesses the next point", Done: "guessed", Results: "the guesses",
		Prompt: "Mark", Hint: "Where will the next one fall?", Takes: activity.TakesPoints,
		Secret: func(notebook.Cell) string { return "the mean height" },
		Begin: func(cell notebook.Cell, _ notebook.Sets, _ bool) (notebook.Cell, notebook.Sets) {
			cell.Data, cell.Title = "next", "Your turn"
			return cell, notebook.Sets{"next": {Points: []notebook.Point{}}}
		},
		Gather: func(
			ctx context.Context, cell notebook.Cell, _ notebook.Sets, given activity.Given, revealed bool,
		) (*activity.Crowd, error) {
			crowd, err := activity.NewCrowd(ctx, cell, notebook.Data{Points: given.Points})
			if sum := 0.0; err == nil && revealed {
				for _, p := range given.Points {
					sum += p.Y
				}
				crowd.Summary = fmt.Sprintf("The mean height is %g.", sum/float64(len(given.Points)))
			}
			return crowd, err
		},
	})
}

func TestAToyActivityWorksFromItsDeclaration(t *testing.T) {
	book := strings.NewReplacer(`"version": 1`, `"version": 2`, `"data": "d",`, `"data": "d", "activity": "next",`)
	site := openSite(t, Config{})
	teacher := startClassOn(site, book.Replace(classNotebook))
	teacher.does("open", "{}").has(http.StatusOK, "Everyone guesses the next point")
	ann, bob := teacher.newStudent(), teacher.newStudent()
	ann.does("join", "{}").has(http.StatusOK, "Where will the next one fall?")
	phone := ann.listen()
	phone.hears("asked", `"takes":"points"`)
	reply{t: t, body: phone.hears("cell/fit", "Your turn")}.lacks("tasks")

	ann.does("work", `{"cell": "fit", "points": [{"x": 5, "y": 7}]}`)
	bob.does("work", `{"cell": "fit", "points": [{"x": 6, "y": 8}]}`)
	teacher.board("fit").has(http.StatusOK, `data-answered="2"`, "have guessed", "Show the guesses",
		"Reveal the mean height").lacks("data-point")
	teacher.does("decide", `{"cell": "fit", "shown": true, "revealed": true}`)
	teacher.board("fit").has(http.StatusOK, `data-point="1"`, "The mean height is 7.5.")
	teacher.does("results", "{}").has(http.StatusOK, "2,point,,,,6,8")
}
