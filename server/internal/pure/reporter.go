package pure

import (
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"marginalia/server/internal/web"
	"marginalia/views/tabview"
	"marginalia/views/ui"
)

// A reporter tells of a slow tab's work in HTML comments, ahead of the tab itself.
type reporter struct {
	job             *web.Job
	screen          ui.Screen
	reported, drawn time.Time
}

func (r *reporter) progress(done, total int) {
	if time.Since(r.reported) >= 150*time.Millisecond {
		r.reported = time.Now()
		r.send(fmt.Sprintf("progress %.2f", float64(done)/float64(total)))
	}
}

// stage sends the tab as it stands. JSON escapes < and >, so nothing in it ends the comment.
func (r *reporter) stage(panel func() *tabview.Panel) {
	var html strings.Builder
	if time.Since(r.drawn) >= 750*time.Millisecond && tabview.Body(panel(), r.screen).Render(r.job.Ctx, &html) == nil {
		quoted, _ := json.Marshal(html.String()) // any string has a JSON form
		r.drawn = time.Now()
		r.send("stage " + string(quoted))
	}
}

func (r *reporter) send(comment string) {
	response := r.job.Response()
	response.Header().Set(echo.HeaderContentType, echo.MIMETextHTMLCharsetUTF8)
	response.Header().Set("X-Accel-Buffering", "no")
	_, _ = fmt.Fprintf(response, "<!--%s-->", comment) // if this fails, the client has gone
	response.Flush()
}
