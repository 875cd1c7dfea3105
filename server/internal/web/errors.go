package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"strings"

	"github.com/labstack/echo/v4"

	"marginalia/models"
	"marginalia/views"
)

// Codes of refusals that arise in the server itself.
const (
	CodeBusy      = "busy"
	CodeNotFound  = "not_found"
	CodeCrossSite = "cross_site"
	CodeMethod    = "method_not_allowed"
	CodeTimeout   = "timeout"
	CodeInternal  = "internal"
)

// statuses maps codes to HTTP. Any other code means that nothing can be fitted or drawn: 422.
var statuses = map[string]int{
	models.CodeInvalid:  http.StatusBadRequest,
	models.CodeTooLarge: http.StatusRequestEntityTooLarge,
	CodeBusy:            http.StatusServiceUnavailable,
	CodeNotFound:        http.StatusNotFound,
	CodeCrossSite:       http.StatusForbidden,
	CodeMethod:          http.StatusMethodNotAllowed,
	CodeTimeout:         http.StatusRequestTimeout,
	CodeInternal:        http.StatusInternalServerError,
}

var errBusy = &models.Error{Code: CodeBusy, Message: "The server is busy. Try again in a moment."}

// Invalid refuses a request that is wrong in itself.
func Invalid(format string, args ...any) error {
	return models.Errorf(models.CodeInvalid, format, args...)
}

func withStack(_ echo.Context, err error, stack []byte) error {
	return fmt.Errorf("panic: %w\n%s", err, stack)
}

var snapshotFile = regexp.MustCompile(`\b\w{16}\.snapshot`)

// WithoutNames words an error for the log. Whoever knows a snapshot's name can read it.
func WithoutNames(err error) string { return snapshotFile.ReplaceAllString(err.Error(), "*.snapshot") }

// Explain turns any error into one that a user can be shown.
func Explain(err error) *models.Error {
	if known, ok := errors.AsType[*models.Error](err); ok {
		return known
	}
	switch {
	case errors.Is(err, echo.ErrNotFound):
		return &models.Error{Code: CodeNotFound, Message: "There is nothing at this address."}
	case errors.Is(err, echo.ErrMethodNotAllowed):
		return &models.Error{
			Code:    CodeMethod,
			Message: "This address does not take that method. Pages take GET, and the API takes POST.",
		}
	case errors.Is(err, context.DeadlineExceeded):
		return &models.Error{Code: models.CodeOutOfReach, Message: "This took too long. Try fewer points."}
	case errors.Is(err, context.Canceled):
		return errBusy // the client has gone
	}
	return &models.Error{
		Code:    CodeInternal,
		Message: "Marginalia failed here, through no fault of yours. Your notebook is untouched.",
	}
}

// report is the one place where errors become responses.
func (s Setup) report(err error, c echo.Context) {
	if c.Response().Committed {
		return
	}
	c.Response().Header().Del(echo.HeaderContentEncoding) // of an answer that was not sent
	refusal := Explain(err)
	if refusal.Code == CodeInternal {
		s.Log.Error("request failed", "route", c.Path(), "error", WithoutNames(err))
	}
	status := cmp.Or(statuses[refusal.Code], s.Statuses[refusal.Code], http.StatusUnprocessableEntity)
	if status == http.StatusServiceUnavailable || status == http.StatusTooManyRequests {
		c.Response().Header().Set(echo.HeaderRetryAfter, "1")
	}
	// If these fail, the client has gone.
	if request := c.Request(); request.Method == http.MethodGet &&
		strings.Contains(request.Header.Get(echo.HeaderAccept), echo.MIMETextHTML) {
		if status == http.StatusServiceUnavailable {
			c.Response().Header().Set("Refresh", "2")
		}
		_ = SendHTML(c, status, views.Failure(refusal.Message, depth(c)))
		return
	}
	_ = SendJSON(c, status, map[string]any{"error": refusal})
}
