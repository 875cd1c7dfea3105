package web

import (
	"net/http"
	"net/url"
	"time"

	"github.com/labstack/echo/v4"

	"marginalia/models"
)

const (
	// EmbedRoute is the only page that other sites may frame.
	EmbedRoute = "/embed/:name"
	// Policy is every page's Content-Security-Policy.
	Policy = "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self'; " +
		"connect-src 'self'; base-uri 'self'; form-action 'none'"
)

// guard sets the security headers, and refuses posts from other sites.
func (s Setup) guard() echo.MiddlewareFunc {
	origins := http.NewCrossOriginProtection()
	// Over plain HTTP the check compares Origin with Host, which a proxy may have rewritten.
	if public, err := url.Parse(s.PublicURL); err == nil && public.Host != "" {
		_ = origins.AddTrustedOrigin(public.Scheme + "://" + public.Host) // Run has checked the address
	}
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			header := c.Response().Header()
			header.Set(echo.HeaderXContentTypeOptions, "nosniff")
			header.Set(echo.HeaderReferrerPolicy, "same-origin")
			header.Set(echo.HeaderCacheControl, "no-cache")
			header.Set("Permissions-Policy", "camera=(), microphone=(), geolocation=()")
			if c.Path() == EmbedRoute {
				header.Set(echo.HeaderContentSecurityPolicy, Policy)
			} else {
				header.Set(echo.HeaderContentSecurityPolicy, Policy+"; frame-ancestors 'none'")
				header.Set(echo.HeaderXFrameOptions, "DENY")
			}
			if origins.Check(c.Request()) != nil {
				return models.Errorf(
					CodeCrossSite,
					"Requests from other sites are refused. Behind a proxy, pass on the Host header or set --public-url.",
				)
			}
			return next(c)
		}
	}
}

// logRequests names the route and never the path, which may hold a snapshot's name or a column's.
func (s Setup) logRequests(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		start := time.Now()
		if err := next(c); err != nil {
			c.Error(err)
		}
		s.Log.Debug("request",
			"method", c.Request().Method, "route", c.Path(), "status", c.Response().Status, "took", time.Since(start))
		return nil
	}
}
