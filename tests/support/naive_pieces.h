// An oracle for pieces that shares no code and no method with the product: it grows every shape by
// every neighbour, and keeps them all in a set. Good to about 11 squares.

#pragma once

#include <set>
#include <string>
#include <utility>
#include <vector>

namespace ice {

// Sorted (x, y) pairs that touch both axes.
using Shape = std::vector<std::pair<int, int>>;

// Shifts and sorts any cells into a Shape.
Shape Normalised(Shape cells);

// From rows of '#' and '.', and from a line in the assignment's encoding.
Shape DrawnShape(const std::vector<std::string>& rows);
Shape ShapeOfLine(const std::string& line);
std::string LineOfShape(const Shape& shape);

// The four turns of a shape, itself first, and then those of its mirror image.
std::vector<Shape> Orientations(const Shape& shape);

bool NaiveHasRowGap(const Shape& shape);
bool NaiveHasHole(const Shape& shape);

// Every fixed polyomino of `size` squares.
const std::set<Shape>& NaiveFixedShapes(int size);

// The same shape for any two that are one piece of `kind`, as --kind spells it.
Shape NaiveClassOf(const Shape& shape, const std::string& kind);

// NaiveClassOf() of every piece.
std::set<Shape> NaivePieces(int size, const std::string& kind, bool no_holes = false);

}  // namespace ice
