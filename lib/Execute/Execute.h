//===- Execute.h - Compile with upstream, and run under watch ---*- C++ -*-===//
//
// Tells what a function does as machine code. Nothing here knows Kerf's
// semantics, so it can judge the interpreter and the rules alike.
//
//===----------------------------------------------------------------------===//

#ifndef KERF_LIB_EXECUTE_EXECUTE_H
#define KERF_LIB_EXECUTE_EXECUTE_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/PassManager.h"
#include "llvm/Support/Error.h"

#include <optional>
#include <vector>

namespace llvm::orc {
class JITDylib;
class LLJIT;
} // namespace llvm::orc

namespace mlir::kerf::execute {

/// The bits of a scalar, extended by zeros. In what a run gives, all NaNs of a
/// type have the same bits, and there are none where the value comes from
/// memory that was never written.
using Bits = std::optional<uint64_t>;

/// A scalar, vector, tensor or memref, with its elements in row-major order.
struct Datum {
  SmallVector<int64_t, 4> shape;
  std::vector<Bits> elements;
  /// For an argument in memory: whether a write to it is a stray access.
  bool isReadOnly = false;
};

/// A call of a function without a body, such as those that `vector.print`
/// makes.
struct Event {
  std::string callee;
  Datum operands;
};

/// What one call did.
struct Behavior {
  enum class Ending : uint8_t {
    Returned,
    /// An assertion failed, or a function without a body did not return.
    Exited,
    /// The processor refused an instruction, such as a division by zero.
    Trapped,
    /// Memory outside every live buffer was read or written, or a read-only
    /// argument was written.
    StrayAccess,
    /// Memory that was never written decided a shape, an event or the ending.
    Erratic,
    /// The run made too many buffers or events, or too large a result.
    LimitReached,
  };

  bool isClean() const {
    return ending == Ending::Returned || ending == Ending::Exited;
  }

  Ending ending = Ending::Returned;
  /// What happened, such as `a write beside a buffer`.
  std::string reason = "a return";
  std::vector<Event> events;
  std::vector<Datum> results;
  /// What the arguments hold after a return. That means nothing for a tensor.
  std::vector<Datum> arguments;
  /// The buffers that a run which returns has neither released nor returned.
  size_t leakedBuffers = 0;
};

/// One line on the first place where `actual` departs from the clean run
/// `expected`. An element without bits may become anything. Arguments are not
/// compared.
std::optional<std::string> findDifference(const Behavior &expected,
                                          const Behavior &actual);

/// The bits that a run gives for `bits` of the scalar type `type`.
uint64_t unifyNaNs(uint64_t bits, Type type);

/// One compiled function. It must not outlive its compiler.
class Executable {
public:
  Executable(const Executable &) = delete;
  ~Executable();

  /// Calls the function twice: with each buffer just before a guard page, and
  /// then just after one, and with other bytes in fresh buffers. Canaries fill
  /// the rest of their pages. Only one thread may do so at a time, and nothing
  /// stops a loop that never ends.
  ///
  /// `arguments` must suit the function's type, and have all their bits.
  Behavior run(ArrayRef<Datum> arguments) const;

private:
  friend class Compiler;
  Executable(FunctionType type, llvm::orc::JITDylib &code)
      : type(type), code(code) {}

  FunctionType type;
  llvm::orc::JITDylib &code;
  void (*entry)(const uint64_t *arguments, uint64_t *results) = nullptr;
};

enum class Bufferizer : uint8_t {
  /// `--one-shot-bufferize`.
  OneShot,
  /// The same without its analysis, so that each write gets a copy, and with
  /// help where it is known to copy too little.
  CopyBeforeWrite,
  /// The module is on memrefs already.
  None,
};

enum class Lowering : uint8_t {
  /// Upstream's, as it is.
  Upstream,
  /// The same, once it is spelled out which unit dimensions each subview drops.
  /// Upstream guesses that from the strides, and may guess wrong or crash.
  ExplicitRanks,
};

/// Compiles without optimization. Making one is slow, so keep it.
class Compiler {
public:
  /// Upstream's passes, and in `context` its dialects and extensions, must be
  /// registered.
  explicit Compiler(MLIRContext &context);
  ~Compiler();

  /// Compiles the function `name` of a copy of `module`. It may take and return
  /// integers and floats of up to 64 bits, and vectors, ranked tensors and
  /// strided memrefs of them.
  ///
  /// A function without a body may take such scalars and return nothing. A call
  /// of it is an event, and exits if an `i1` operand is false.
  llvm::Expected<std::unique_ptr<Executable>>
  compile(ModuleOp module, StringRef name,
          Bufferizer bufferizer = Bufferizer::OneShot,
          Lowering lowering = Lowering::Upstream);

private:
  PassManager oneShot, copyBeforeWrite, toLLVM;
  std::unique_ptr<llvm::orc::LLJIT> jit;
  uint64_t numCompiled = 0;
};

} // namespace mlir::kerf::execute

#endif // KERF_LIB_EXECUTE_EXECUTE_H
