// Package flags turns the models' parameters into flags for kong. It is not offered to other programs.
package flags

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"marginalia/models"
)

// Parameters returns a struct with a flag for each parameter of any model. A flag not given stays nil.
func Parameters() any {
	var all []models.Parameter
	users, choices := map[string][]string{}, map[string][]string{}
	for _, spec := range models.Specs() {
		for _, p := range slices.Concat(spec.Parameters, spec.KernelParameters()) {
			if users[p.Name] == nil {
				all = append(all, p)
			}
			users[p.Name] = slices.Compact(append(users[p.Name], spec.Name))
			for _, choice := range p.Choices {
				if !slices.Contains(choices[p.Name], choice) {
					choices[p.Name] = append(choices[p.Name], choice)
				}
			}
		}
	}
	fields := make([]reflect.StructField, len(all))
	for i, p := range all {
		kind, tag := reflect.TypeFor[*float64](), `placeholder:"N"`
		switch p.Kind {
		case "choice":
			kind, tag = reflect.TypeFor[*string](), `placeholder:"NAME"`
			p.Help += " One of " + strings.Join(choices[p.Name], ", ") + "."
		case "bool":
			kind, tag = reflect.TypeFor[*bool](), `negatable:""`
		}
		if strings.Contains(p.Name, "_") {
			tag += fmt.Sprintf(" aliases:%q", p.Name)
		}
		tag += fmt.Sprintf(` group:"Parameters" name:%q help:%q`,
			strings.ReplaceAll(p.Name, "_", "-"), p.Help+" For "+strings.Join(users[p.Name], ", ")+".")
		fields[i] = reflect.StructField{Name: strings.ToUpper(p.Name), Type: kind, Tag: reflect.StructTag(tag)}
	}
	return reflect.New(reflect.StructOf(fields)).Interface()
}

// Given returns the values that were set in a struct from Parameters.
func Given(flags any) models.Params {
	params := models.Params{}
	for field, value := range reflect.ValueOf(flags).Elem().Fields() {
		if !value.IsNil() {
			params[strings.ToLower(field.Name)] = value.Elem().Interface()
		}
	}
	return params
}
