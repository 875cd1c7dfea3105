package server

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"strings"

	"github.com/labstack/echo/v4"

	"marginalia/models"
	"marginalia/server/internal/room"
	"marginalia/views"
)

// Codes of refusals that arise in the server itself.
const (
	codeBusy      = "busy"
	codeNotFound  = "not_found"
	codeCrossSite = "cross_site"
	codeMethod    = "method_not_allowed"
	codeTimeout   = "timeout"
	codeInternal  = "internal"
)

// statuses maps codes to HTTP. Any other code means that nothing can be fitted or drawn: 422.
var statuses = map[string]int{
	models.CodeInvalid:  http.StatusBadRequest,
	models.CodeTooLarge: http.StatusRequestEntityTooLarge,
	codeBusy:            http.StatusServiceUnavailable,
	codeNotFound:        http.StatusNotFound,
	codeCrossSite:       http.StatusForbidden,
	codeMethod:          http.StatusMethodNotAllowed,
	codeTimeout:         http.StatusRequestTimeout,
	codeInternal:        http.StatusInternalServerError,

	room.CodeNoRoom:      http.StatusNotFound,
	room.CodeRefused:     http.StatusForbidden,
	room.CodeTooFast:     http.StatusTooManyRequests,
	room.CodeUnreachable: http.StatusServiceUnavailable,
}

var errBusy = &models.Error{Code: codeBusy, Message: "The server is busy. Try again in a moment."}

func invalid(format string, args ...any) error {
	return models.Errorf(models.CodeInvalid, format, args...)
}

func withStack(_ echo.Context, err error, stack []byte) error {
	return fmt.Errorf("panic: %w\n%s", err, stack)
}

var snapshotFile = regexp.MustCompile(`\b\w{16}\.snapshot`)

// withoutNames words an error for the log. Whoever knows a snapshot's name can read it.
func withoutNames(err error) string { return snapshotFile.ReplaceAllString(err.Error(), "*.snapshot") }

// explain turns any error into one that a user can be shown.
func explain(err error) *models.Error {
	if known, ok := errors.AsType[*models.Error](err); ok {
		return known
	}
	switch {
	case errors.Is(err, echo.ErrNotFound):
		return &models.Error{Code: codeNotFound, Message: "There is nothing at this address."}
	case errors.Is(err, echo.ErrMethodNotAllowed):
		return &models.Error{
			Code:    codeMethod,
			Message: "This address does not take that method. Pages take GET, and the API takes POST.",
		}
	case errors.Is(err, context.DeadlineExceeded):
		return &models.Error{Code: models.CodeOutOfReach, Message: "This took too long. Try fewer points."}
	case errors.Is(err, context.Canceled):
		return errBusy // the client has gone
	}
	return &models.Error{
		Code:    codeInternal,
		Message: "Marginalia failed here, through no fault of yours. Your notebook is untouched.",
	}
}

// report is the one place where errors become responses.
func (s *server) report(err error, c echo.Context) {
	if c.Response().Committed {
		return
	}
	c.Response().Header().Del(echo.HeaderContentEncoding) // of an answer that was not sent
	refusal := explain(err)
	if refusal.Code == codeInternal {
		s.Log.Error("request failed", "route", c.Path(), "error", withoutNames(err))
	}
	status, listed := statuses[refusal.Code]
	if !listed {
		status = http.StatusUnprocessableEntity
	}
	if status == http.StatusServiceUnavailable || status == http.StatusTooManyRequests {
		c.Response().Header().Set(echo.HeaderRetryAfter, "1")
	}
	// If these fail, the client has gone.
	if request := c.Request(); request.Method == http.MethodGet &&
		strings.Contains(request.Header.Get(echo.HeaderAccept), echo.MIMETextHTML) {
		if status == http.StatusServiceUnavailable {
			c.Response().Header().Set("Refresh", "2")
		}
		_ = sendHTML(c, status, views.Failure(refusal.Message, depth(c)))
		return
	}
	_ = sendJSON(c, status, map[string]any{"error": refusal})
}
