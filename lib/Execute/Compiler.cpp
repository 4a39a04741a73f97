//===- Compiler.cpp - From tensors to machine code, by upstream alone -----===//

#include "Entry.h"
#include "Runtime.h"
#include "Workarounds.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Pass/PassRegistry.h"
#include "mlir/Target/LLVMIR/Dialect/Builtin/BuiltinToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Export.h"
#include "llvm/ExecutionEngine/Orc/AbsoluteSymbols.h"
#include "llvm/ExecutionEngine/Orc/LLJIT.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/TargetSelect.h"

using namespace mlir;
using namespace mlir::kerf::execute;
namespace orc = llvm::orc;

static constexpr const char *kBufferization =
    "convert-elementwise-to-linalg,"
    "one-shot-bufferize{{bufferize-function-boundaries "
    "function-boundary-type-conversion=fully-dynamic-layout-map "
    "allow-return-allocs-from-loops copy-before-write={0}}";

static constexpr StringLiteral kLowering =
    "func.func(lower-vector-mask,lower-vector-multi-reduction),"
    "scf-forall-to-for,convert-linalg-to-loops,"
    "convert-bufferization-to-memref,convert-vector-to-scf{full-unroll},"
    "expand-strided-metadata,affine-expand-index-ops,lower-affine,arith-expand,"
    "convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,"
    "reconcile-unrealized-casts";

static void addPasses(PassManager &passes, StringRef pipeline) {
  if (failed(parsePassPipeline(pipeline, passes)))
    llvm::reportFatalInternalError("upstream's passes are not registered");
  // The LLVM IR is verified, which is enough and takes less time.
  passes.enableVerifier(false);
}

static std::unique_ptr<orc::LLJIT> createJit() {
  llvm::InitializeNativeTarget();
  llvm::InitializeNativeTargetAsmPrinter();
  auto machine = llvm::cantFail(orc::JITTargetMachineBuilder::detectHost());
  machine.setCodeGenOptLevel(llvm::CodeGenOptLevel::None);
  std::unique_ptr<orc::LLJIT> jit =
      llvm::cantFail(orc::LLJITBuilder()
                         .setJITTargetMachineBuilder(std::move(machine))
                         .setPlatformSetUp(orc::setUpInactivePlatform)
                         .create());
  // The lookup that fails returns an error too.
  jit->getExecutionSession().setErrorReporter(llvm::consumeError);
  orc::SymbolMap symbols;
  for (const RuntimeFunction &function : getRuntimeFunctions())
    symbols[jit->mangleAndIntern(function.name)] = {
        orc::ExecutorAddr::fromPtr(function.address),
        llvm::JITSymbolFlags::Exported};
  llvm::cantFail(jit->getMainJITDylib().define(orc::absoluteSymbols(symbols)));
  return jit;
}

Compiler::Compiler(MLIRContext &context)
    : oneShot(&context), copyBeforeWrite(&context), toLLVM(&context),
      jit(createJit()) {
  registerBuiltinDialectTranslation(context);
  registerLLVMDialectTranslation(context);
  addPasses(oneShot, llvm::formatv(kBufferization, false).str());
  addPasses(copyBeforeWrite, llvm::formatv(kBufferization, true).str());
  addPasses(toLLVM, kLowering);
}

Compiler::~Compiler() = default;

static bool isPassable(Type type) {
  auto memref = dyn_cast<MemRefType>(type);
  auto vector = dyn_cast<VectorType>(type);
  if ((memref && memref.isStrided()) || (vector && !vector.isScalable()))
    type = getElementTypeOrSelf(type);
  return type.isIndex() ||
         (type.isIntOrFloat() && type.getIntOrFloatBitWidth() <= 64);
}

/// Arguments are passed dense and in row-major order.
static bool acceptsDense(Type type) {
  auto memref = dyn_cast<MemRefType>(type);
  if (!memref || memref.getLayout().isIdentity())
    return true;
  auto [strides, offset] = memref.getStridesAndOffset();
  auto [dense, zero] =
      MemRefType::get(memref.getShape(), memref.getElementType())
          .getStridesAndOffset();
  auto admits = [](int64_t typed, int64_t passed) {
    return ShapedType::isDynamic(typed) || typed == passed;
  };
  return admits(offset, zero) && llvm::all_of_zip(strides, dense, admits);
}

/// Functions that the program declares, or that its prints call.
static bool isEvent(const llvm::Function &function, ModuleOp original) {
  return function.isDeclaration() && !function.use_empty() &&
         (original.lookupSymbol(function.getName()) ||
          function.getName().starts_with("print"));
}

static llvm::Error prepare(llvm::Module &code, ModuleOp original,
                           StringRef name) {
  for (llvm::Function &function : code)
    if (isEvent(function, original) && !defineAsEvent(function))
      return llvm::createStringError("cannot stand in for @" +
                                     function.getName());
  defineEntry(*code.getFunction(name));
  for (llvm::Function &function : code)
    if (!function.isDeclaration()) {
      splitAggregates(function);
      pinDivisions(function);
    }
  return llvm::Error::success();
}

llvm::Expected<std::unique_ptr<Executable>>
Compiler::compile(ModuleOp module, StringRef name, Bufferizer bufferizer,
                  Lowering lowering) {
  std::string error;
  ScopedDiagnosticHandler handler(
      module.getContext(), [&](Diagnostic &diagnostic) {
        if (diagnostic.getSeverity() == DiagnosticSeverity::Error &&
            error.empty())
          error = diagnostic.str();
      });
  OwningOpRef<ModuleOp> copy = module.clone();
  if (bufferizer == Bufferizer::CopyBeforeWrite) {
    copyParallelSources(*copy);
    hideTransferDestinations(*copy);
  }
  if (bufferizer != Bufferizer::None &&
      failed((bufferizer == Bufferizer::OneShot ? oneShot : copyBeforeWrite)
                 .run(*copy)))
    return llvm::createStringError(error);
  if (lowering == Lowering::ExplicitRanks)
    spellOutRankReductions(*copy);
  if (failed(verify(*copy)))
    return llvm::createStringError(error);

  auto function = copy->lookupSymbol<func::FuncOp>(name);
  if (!function || function.isExternal())
    return llvm::createStringError("no function @" + name + " with a body");
  FunctionType type = function.getFunctionType();
  if (!llvm::all_of(type.getInputs(), isPassable) ||
      !llvm::all_of(type.getInputs(), acceptsDense) ||
      !llvm::all_of(type.getResults(), isPassable))
    return llvm::createStringError("cannot call a function of this type");
  // The slack of an aligned buffer would hide an access just past its end.
  copy->walk([](memref::AllocOp op) { op.removeAlignmentAttr(); });

  auto codeContext = std::make_unique<llvm::LLVMContext>();
  std::unique_ptr<llvm::Module> code;
  if (succeeded(toLLVM.run(*copy)))
    code = translateModuleToLLVMIR(*copy, *codeContext);
  if (!code)
    return llvm::createStringError(error.empty() ? "invalid LLVM IR" : error);
  if (llvm::Error failure = prepare(*code, module, name))
    return failure;

  orc::JITDylib &library = jit->getExecutionSession().createBareJITDylib(
      "program" + std::to_string(numCompiled++));
  library.addToLinkOrder(jit->getMainJITDylib());
  library.addToLinkOrder(*jit->getProcessSymbolsJITDylib());
  std::unique_ptr<Executable> executable(new Executable(type, library));
  if (llvm::Error failure =
          jit->addIRModule(library, {std::move(code), std::move(codeContext)}))
    return failure;
  llvm::Expected<orc::ExecutorAddr> entry =
      jit->lookup(library, kEntryFunction);
  if (!entry)
    return entry.takeError();
  executable->entry = entry->toPtr<decltype(executable->entry)>();
  return executable;
}

Executable::~Executable() {
  llvm::cantFail(code.getExecutionSession().removeJITDylib(code));
}
