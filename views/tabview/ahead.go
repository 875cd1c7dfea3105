package tabview

import "context"

type aheadKey struct{}

// Ahead has pages that are rendered with the context show these open tabs, by their cells' ids. Otherwise the browser
// asks for them.
func Ahead(ctx context.Context, panels map[string]*Panel) context.Context {
	return context.WithValue(ctx, aheadKey{}, panels)
}

func drawnAhead(ctx context.Context, cell string) *Panel {
	panels, _ := ctx.Value(aheadKey{}).(map[string]*Panel)
	return panels[cell]
}
