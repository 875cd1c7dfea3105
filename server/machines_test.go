package server

import (
	"net/http"
	"testing"
)

func TestTheFigureOfThreeClassesHasARegionForEach(t *testing.T) {
	const request = `{"model":"logistic","points":[{"x":0,"y":0,"class":"10"},{"x":3,"y":0,"class":"9"},{"x":0,"y":4,"class":"2"}]}`
	openSite(t, Config{}).post("/api/v1/figure", request).
		has(http.StatusOK, `data-region="0"`, `data-region="1"`, `data-region="2"`, "gets all 3 right")
}
