package pure

import (
	"net/http"

	"marginalia/server/internal/web"
	"marginalia/views/search"
	"marginalia/views/site"
)

const longestQuery = 1000

func find(j *web.Job) error {
	var request struct {
		Query string `json:"query"`
	}
	if err := j.Decode(&request); err != nil {
		return err
	}
	if len(request.Query) > longestQuery {
		return web.Invalid("A search is at most %d characters long.", longestQuery)
	}
	index, err := search.Everything()
	if err != nil {
		return err
	}
	if !site.Has(j.Ctx).Lessons() {
		index = index.WithoutPages()
	}
	return web.SendHTML(j, http.StatusOK, search.Results(index.Find(request.Query)))
}
