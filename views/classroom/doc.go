// Package classroom draws what a room adds to a page: the bars, and the boards of results.
package classroom
