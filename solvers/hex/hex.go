// Package hex is the falling-hexagons game of the ICFP Programming Contest 2015.
package hex
