//===- Window.cpp - The part of a tensor that a slice names ---------------===//

#include "Validate/Encode/Window.h"

namespace mlir::kerf::validate {

Window Window::getBox(ArrayRef<Term> offsets, ArrayRef<Term> sizes) {
  Window box;
  for (auto [offset, size] : llvm::zip_equal(offsets, sizes))
    box.axes.push_back({offset, size, size->terms->number(1)});
  return box;
}

Window Window::getWhole(ArrayRef<Term> shape) {
  TermList origin;
  for (Term size : shape)
    origin.push_back(size->terms->number(0));
  return getBox(origin, shape);
}

TermList Window::getShape() const {
  TermList shape;
  for (const Axis &axis : axes)
    if (!axis.dropped)
      shape.push_back(axis.size);
  return shape;
}

TermList Window::toOuter(ArrayRef<Term> inner) const {
  TermList outer;
  for (const Axis &axis : axes)
    outer.push_back(axis.dropped
                        ? axis.offset
                        : axis.offset + inner.consume_front() * axis.stride);
  return outer;
}

Term Window::locate(Terms &terms, ArrayRef<Term> outer, TermList &inner) const {
  Term holds = terms.boolean(true);
  for (auto [axis, position] : llvm::zip_equal(axes, outer)) {
    Term distance = position - axis.offset, step = distance;
    if (axis.size.is(1) || axis.stride.is(0)) {
      step = terms.number(0);
      holds &= isZero(distance) & isPositive(axis.size);
    } else if (axis.stride.is(1)) {
      holds &= isBelow(step, axis.size);
    } else {
      step = ite(isZero(axis.stride), terms.number(0),
                 floorDiv(distance, axis.stride));
      holds &= isBelow(step, axis.size) & equal(step * axis.stride, distance);
    }
    if (holds.isFalse())
      break;
    if (!axis.dropped)
      inner.push_back(step);
  }
  return holds;
}

Window Window::compose(const Window &inner) const {
  Window both = *this;
  ArrayRef<Axis> rest = inner.axes;
  for (Axis &axis : both.axes) {
    if (axis.dropped)
      continue;
    const Axis &next = rest.consume_front();
    axis = {axis.offset + next.offset * axis.stride, next.size,
            next.stride * axis.stride, next.dropped};
  }
  return both;
}

Term Window::isInBounds(Terms &terms, ArrayRef<Term> outerShape) const {
  Term all = terms.boolean(true);
  for (auto [axis, limit] : llvm::zip_equal(axes, outerShape)) {
    all &= (!isNegative(axis.size)) & (!isNegative(axis.offset));
    if (axis.stride.is(1)) {
      all &= axis.offset + axis.size <= limit;
      continue;
    }
    Term last = axis.offset + (axis.size - 1) * axis.stride;
    all &= ite(isZero(axis.size), axis.offset <= limit,
               (axis.offset < limit) & isBelow(last, limit));
  }
  return all;
}

Term Window::isWritable(Values &values, ArrayRef<Term> shape,
                        ArrayRef<Term> outerShape) const {
  Term all =
      isInBounds(values.terms, outerShape) & values.areEqual(shape, getShape());
  for (const Axis &axis : axes)
    all &= !(isZero(axis.stride) & isPositive(axis.size - 1));
  return all;
}

void Window::addTo(Key &key) const {
  key.add(axes.size());
  for (const Axis &axis : axes) {
    key.add({axis.offset, axis.size, axis.stride});
    key.add(axis.dropped);
  }
}

unsigned Window::getAge() const {
  unsigned age = 0;
  for (const Axis &axis : axes)
    age = std::max({age, axis.offset->age, axis.size->age, axis.stride->age});
  return age;
}

/// Whether inner and outer coordinates are the same.
static bool isAtOrigin(const Window &window) {
  return llvm::all_of(window.axes, [](const Window::Axis &axis) {
    return axis.offset.is(0) && axis.stride.is(1) && !axis.dropped;
  });
}

SymbolicValue extractSlice(Values &values, const SymbolicValue &source,
                           const Window &window) {
  Term poison = source.poison | !window.isInBounds(values.terms, source.shape);
  if (!source.contents || (values.terms.normalizes && isAtOrigin(window)))
    return {poison, window.getShape(), source.uniform, source.contents};
  Key key(values.terms.intern("extract"), source.contents);
  window.addTo(key);
  return values.get(poison, window.getShape(), key, source.isDense(),
                    [=](ArrayRef<Term> position) {
                      return source.at(window.toOuter(position));
                    });
}

SymbolicValue insertSlice(Values &values, const SymbolicValue &source,
                          const SymbolicValue &destination,
                          const Window &window) {
  Terms &terms = values.terms;
  Term poison = source.poison |
                !window.isWritable(values, source.shape, destination.shape);
  poison |= destination.poison;
  if (terms.normalizes && isAtOrigin(window) &&
      window.getShape() == destination.shape)
    return {poison, destination.shape, source.uniform, source.contents};
  Key key(terms.intern("insert"));
  source.addContentsTo(key);
  destination.addContentsTo(key);
  window.addTo(key);
  return values.get(
      poison, destination.shape, key, areDense({source, destination}),
      [=, &terms](ArrayRef<Term> position) {
        TermList inner;
        Term hit = window.locate(terms, position, inner);
        if (hit.isFalse())
          return destination.at(position);
        if (hit.isTrue())
          return source.at(inner);
        return ite(hit, source.at(inner), destination.at(position));
      });
}

Term getProduct(Terms &terms, ArrayRef<Term> sizes) {
  Term product = terms.number(1);
  for (Term size : sizes)
    product = product * size;
  return product;
}

Term linearize(Terms &terms, ArrayRef<Term> position, ArrayRef<Term> shape) {
  Term linear = terms.number(0);
  for (auto [index, size] : llvm::zip_equal(position, shape))
    if (!size.is(1))
      linear = linear * size + index;
  return linear;
}

TermList delinearize(Term linear, ArrayRef<Term> shape) {
  TermList position(shape.size(), linear->terms->number(0));
  size_t first = llvm::find_if(shape, [](Term size) { return !size.is(1); }) -
                 shape.begin();
  for (size_t axis = shape.size(); axis-- > first;) {
    position[axis] = axis == first ? linear : mod(linear, shape[axis]);
    if (axis != first)
      linear = floorDiv(linear, shape[axis]);
  }
  return position;
}

SymbolicValue reshape(Values &values, const SymbolicValue &source,
                      ArrayRef<Term> shape,
                      ArrayRef<std::pair<size_t, size_t>> groups) {
  Terms &terms = values.terms;
  Term poison = source.poison;
  for (Term size : shape)
    poison |= isNegative(size);
  Key key(terms.intern("reshape"), source.contents, source.shape, shape);
  ArrayRef<Term> from = source.shape, to = shape;
  for (auto [fromAxes, toAxes] : groups) {
    poison |= !equal(getProduct(terms, from.take_front(fromAxes)),
                     getProduct(terms, to.take_front(toAxes)));
    from = from.drop_front(fromAxes);
    to = to.drop_front(toAxes);
    key.add(fromAxes);
    key.add(toAxes);
  }
  if (!source.contents)
    return {poison, TermList(shape), source.uniform};
  auto element = [source, &terms, shape = TermList(shape),
                  groups = llvm::to_vector(groups)](ArrayRef<Term> position) {
    TermList old;
    size_t done = 0;
    for (auto [fromAxes, toAxes] : groups) {
      Term linear = linearize(terms, position.slice(done, toAxes),
                              ArrayRef(shape).slice(done, toAxes));
      old.append(delinearize(
          linear, ArrayRef(source.shape).slice(old.size(), fromAxes)));
      done += toAxes;
    }
    return source.at(old);
  };
  return values.get(poison, shape, key, source.isDense(), element);
}

} // namespace mlir::kerf::validate
