package models_test

import (
	"context"
	"fmt"
	"log"

	"marginalia/models"
)

// Ridge only shrinks the line that an outlier has tilted; Huber resists the outlier.
func ExampleFit() {
	points := []models.Point{{X: 9, Y: 29}}
	for x := range 10 {
		points = append(points, models.Point{X: float64(x), Y: float64(x)})
	}
	for _, req := range []models.Request{
		{Model: models.OLS, Points: points},
		{Model: models.Ridge, Points: points, Params: models.Params{"lambda": 50}},
		{Model: models.Huber, Points: points},
	} {
		r, err := models.Fit(context.Background(), req)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%s: slope %.2f\n", r.Model, r.Weights[0])
	}
	// Output:
	// ols: slope 1.81
	// ridge: slope 1.21
	// huber: slope 1.00
}

func ExampleFit_svm() {
	r, err := models.Fit(context.Background(), models.Request{
		Model:  models.SVM,
		Params: models.Params{"c": 10},
		Points: []models.Point{{X: 0, Class: "no"}, {X: 1, Class: "no"}, {X: 3, Class: "yes"}, {X: 5, Class: "yes"}},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(r.Roles, r.Converged)
	fmt.Printf("margin width %.1f, f(4, 0) = %.1f\n", *r.Metrics.MarginWidth, r.At(4, 0))
	// Output:
	// [outside margin margin outside] true
	// margin width 2.0, f(4, 0) = 2.0
}

func ExampleParseRequest() {
	_, err := models.ParseRequest([]byte(`{"model": "ols", "points": [{"x": 1}]}`))
	fmt.Println(err)
	// Output: points[0] has no y.
}

// On years the equation is centred, because plain powers would need many digits.
func ExampleResult_Equation() {
	var points []models.Point
	for year := 2010.0; year <= 2020; year++ {
		points = append(points, models.Point{X: year, Y: 3 + (year-2015)*(year-2015)/3})
	}
	r, err := models.Fit(context.Background(), models.Request{Model: models.OLS, Params: models.Params{"degree": 2}, Points: points})
	if err != nil {
		log.Fatal(err)
	}
	equation, _ := r.Equation()
	fmt.Printf("%+v\n", equation)
	// Output: {Centre:2015 Scale:1 Coefficients:[3 0 0.3333]}
}
