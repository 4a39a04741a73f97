//===- Compat.h - What differs between releases of MLIR ---------*- C++ -*-===//
//
// No other library or tool asks for MLIR's version. Each name here does what
// MLIR 22 does, or the nearest thing that an older release has.
//
//===----------------------------------------------------------------------===//

#ifndef KERF_LIB_SUPPORT_COMPAT_H
#define KERF_LIB_SUPPORT_COMPAT_H

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/SourceMgr.h"

#if LLVM_VERSION_MAJOR >= 22
#include "mlir/IR/Remarks.h"

// Gives its arguments from MLIR 22 on, and nothing before.
#define KERF_SINCE_MLIR_22(...) __VA_ARGS__
#else
#define KERF_SINCE_MLIR_22(...)
#endif

namespace mlir {
namespace bufferization {
class TensorLikeType;
} // namespace bufferization
namespace math {
class ClampFOp;
class SincosOp;
} // namespace math
namespace memref {
class DistinctObjectsOp;
} // namespace memref
namespace ub {
class UnreachableOp;
} // namespace ub
} // namespace mlir

namespace mlir::kerf::compat {

/// `OpT::create`, for `arith::ConstantIndexOp` and its kin. In MLIR 21 these
/// have only that of `arith::ConstantOp`, which takes 0 for a null attribute.
template <typename OpT, typename... Args>
OpT create(OpBuilder &builder, Location loc, Args... args) {
#if LLVM_VERSION_MAJOR >= 22
  return OpT::create(builder, loc, args...);
#else
  return builder.create<OpT>(loc, args...);
#endif
}

/// Whether a key of a `DenseMap` stands for a bucket with nothing in it. After
/// LLVM 22 there are no such keys.
template <typename Key>
bool isPlaceholder([[maybe_unused]] Key key) {
#if LLVM_VERSION_MAJOR > 22
  return false;
#else
  return key == DenseMapInfo<Key>::getEmptyKey() ||
         key == DenseMapInfo<Key>::getTombstoneKey();
#endif
}

/// Whether upstream can bufferize a concat of `inputs` that is `size` long.
/// MLIR 21 cannot where a static size is the sum of dynamic ones.
inline bool canBufferizeConcat(unsigned dim, TypeRange inputs, int64_t size) {
  return LLVM_VERSION_MAJOR >= 22 || ShapedType::isDynamic(size) ||
         llvm::none_of(inputs, [&](Type input) {
           return cast<ShapedType>(input).isDynamicDim(dim);
         });
}

/// An optimization remark. MLIR 21 has none, so there they go nowhere.
struct Remark {
  enum class Kind { Passed, Missed } kind;
  Location loc;
  StringRef category, name, function;
  std::string reason = {}, suggestion = {};
};

#if LLVM_VERSION_MAJOR >= 22

using bufferization::TensorLikeType;
using math::ClampFOp;
using math::SincosOp;
using memref::DistinctObjectsOp;
using mlir::InParallelOpInterface;
using ub::UnreachableOp;

/// A symbol table as `bufferizeModuleOp` takes it, or null if that does not.
inline Operation *asModule(Operation *root) { return root; }

/// Registers and parses the options of mlir-opt, with a call in between.
/// Returns the paths of the input and the output.
template <typename Callable>
std::pair<std::string, std::string>
parseOptOptions(int argc, char **argv, StringRef header,
                DialectRegistry &registry, Callable beforeParsing) {
  std::string fullHeader = registerCLIOptions(header, registry);
  beforeParsing();
  return parseCLIOptions(argc, argv, fullHeader);
}

/// Adds a part that `splitAndProcessBuffer` gave, so that the parser reads it
/// with the line numbers of the whole.
inline void addPart(llvm::SourceMgr &sources, llvm::MemoryBufferRef whole,
                    std::unique_ptr<llvm::MemoryBuffer> part) {
  // The parser reads the last buffer, and counts lines in the first.
  sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(whole), SMLoc());
  sources.AddNewSourceBuffer(std::move(part), SMLoc());
}

template <typename Callable>
[[nodiscard]] auto onScopeExit(Callable callable) {
  return llvm::scope_exit(std::move(callable));
}

inline bool isUnsigned(scf::ForOp loop) { return loop.getUnsignedCmp(); }
inline void setUnsigned(scf::ForOp loop, bool value) {
  loop.setUnsignedCmp(value);
}

/// Whether upstream's patterns find that a loop has one trip.
inline bool hasOneTrip(OpFoldResult lower, OpFoldResult upper,
                       OpFoldResult step) {
  return constantTripCount(lower, upper, step, /*isSigned=*/true,
                           scf::computeUbMinusLb) == 1;
}

/// Whether upstream would fold the slice into the `linalg.unpack`.
template <typename UnPackOp, typename SliceOp>
bool foldsSlice(UnPackOp unpack, SliceOp slice) {
  return unpack.canFoldSliceOp(slice);
}

/// Whether a division or a right shift has the flag `exact`.
template <typename OpT>
bool isExact(OpT op) {
  return op.getIsExact();
}

/// Where a gather or scatter starts, and how far from there each lane lies.
template <typename OpT>
OperandRange getStart(OpT op) {
  return op.getOffsets();
}
template <typename OpT>
Value getSteps(OpT op) {
  return op.getIndices();
}

/// `mlir-opt` always has an engine, and that does not tell what it filters out.
inline bool wantsRemarks(MLIRContext *context, StringRef category) {
  auto options = remark::RemarkOpts::name("").category(category);
  // Assignment drops a remark, where the destructor would report it.
  auto isKept = [](remark::detail::InFlightRemark probe) {
    bool isEnabled(probe);
    probe = {};
    return isEnabled;
  };
  Location loc = UnknownLoc::get(context);
  return isKept(remark::passed(loc, options)) ||
         isKept(remark::missed(loc, options));
}

inline void emit(const Remark &what) {
  auto options = remark::RemarkOpts::name(what.name)
                     .category(what.category)
                     .function(what.function);
  auto inFlight = what.kind == Remark::Kind::Passed
                      ? remark::passed(what.loc, options)
                      : remark::missed(what.loc, options);
  if (!what.reason.empty())
    inFlight << remark::reason("{0}", what.reason);
  if (!what.suggestion.empty())
    inFlight << remark::suggest("{0}", what.suggestion);
}

/// Appends the name of each `Passed` remark of the context, and a space.
inline void recordPassedRemarks(MLIRContext &context, std::string &names) {
  struct Recorder : remark::detail::MLIRRemarkStreamerBase {
    explicit Recorder(std::string &names) : names(names) {}
    void streamOptimizationRemark(const remark::detail::Remark &each) override {
      names += each.getRemarkName().str() + " ";
    }
    std::string &names;
  };
  remark::RemarkCategories categories;
  categories.passed = ".*";
  (void)remark::enableOptimizationRemarks(
      context, std::make_unique<Recorder>(names),
      std::make_unique<remark::RemarkEmittingPolicyAll>(), categories);
}

#else

/// Stands for an op that this release lacks.
struct AbsentOp : OpState {
  explicit AbsentOp(Operation *op) : OpState(op) {}
  static bool classof(Operation *) { return false; }
};

using TensorLikeType = TensorType;
using ClampFOp = AbsentOp;
using SincosOp = AbsentOp;
using DistinctObjectsOp = AbsentOp;
using InParallelOpInterface = ParallelCombiningOpInterface;
using UnreachableOp = AbsentOp;

inline ModuleOp asModule(Operation *root) { return dyn_cast<ModuleOp>(root); }

template <typename Callable>
std::pair<std::string, std::string>
parseOptOptions(int argc, char **argv, StringRef header,
                DialectRegistry &registry, Callable beforeParsing) {
  MlirOptMainConfig::registerCLOptions(registry);
  beforeParsing();
  return registerAndParseCLIOptions(argc, argv, header, registry);
}

inline void addPart(llvm::SourceMgr &sources, llvm::MemoryBufferRef whole,
                    std::unique_ptr<llvm::MemoryBuffer> part) {
  // The part is a copy, named "within split at FILE:LINE offset ".
  StringRef name = part->getBufferIdentifier();
  size_t line = 0;
  if (name.consume_back(" offset ") &&
      !name.rsplit(':').second.getAsInteger(10, line) && line > 0)
    part = llvm::MemoryBuffer::getMemBufferCopy(std::string(line - 1, '\n') +
                                                    part->getBuffer().str(),
                                                whole.getBufferIdentifier());
  sources.AddNewSourceBuffer(std::move(part), SMLoc());
}

template <typename Callable>
[[nodiscard]] auto onScopeExit(Callable callable) {
  return llvm::make_scope_exit(std::move(callable));
}

inline bool isUnsigned(scf::ForOp) { return false; }
inline void setUnsigned(scf::ForOp, bool) {}

inline bool hasOneTrip(OpFoldResult lower, OpFoldResult upper,
                       OpFoldResult step) {
  return constantTripCount(lower, upper, step) == 1;
}

template <typename UnPackOp, typename SliceOp>
bool foldsSlice(UnPackOp, SliceOp slice) {
  return slice.hasZeroOffset() && slice.hasUnitStride() &&
         slice.getSourceType().getRank() == slice.getType().getRank();
}

inline bool isExact(Operation *) { return false; }

template <typename OpT>
OperandRange getStart(OpT op) {
  return op.getIndices();
}
template <typename OpT>
Value getSteps(OpT op) {
  return op.getIndexVec();
}

inline bool wantsRemarks(MLIRContext *, StringRef) { return false; }
inline void emit(const Remark &) {}
inline void recordPassedRemarks(MLIRContext &, std::string &) {}

#endif

} // namespace mlir::kerf::compat

#endif // KERF_LIB_SUPPORT_COMPAT_H
