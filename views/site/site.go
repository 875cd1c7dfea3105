// Package site tells templates what the site that shows them can do beyond drawing.
package site

import "context"

// Services are what needs a server that keeps things. A page offers only those that its site has.
type Services struct {
	// ShortLinks includes embeds.
	ShortLinks, Classes bool
	// SpareStore returns the id of the store of spare copies, or nothing if none can be kept.
	SpareStore func() string
	// Published is set on a site of plain files.
	Published *Published
}

type key struct{}

// With gives services to the templates that are rendered with the context.
func With(ctx context.Context, services Services) context.Context {
	return context.WithValue(ctx, key{}, services)
}

// Has returns them. By default there are none.
func Has(ctx context.Context) Services {
	services, _ := ctx.Value(key{}).(Services)
	if services.SpareStore == nil {
		services.SpareStore = func() string { return "" }
	}
	return services
}
