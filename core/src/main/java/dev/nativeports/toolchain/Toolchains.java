package dev.nativeports.toolchain;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.Log;
import dev.nativeports.api.PortException;
import dev.nativeports.diagnostic.Reason;
import dev.nativeports.platform.Triplet;
import dev.nativeports.process.Commands;
import dev.nativeports.process.Machine;
import dev.nativeports.store.CacheKey;
import dev.nativeports.store.Store;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Chooses between the machine's compilers and zig. Only {@link #require} fetches or runs anything. */
public final class Toolchains {
    private static final String COMPILER = "compiler";

    private final Triplet host;
    private final Machine machine;
    private final MachineCompilers own;
    private final ToolchainChoice choice;
    private final ZigSetup zig;
    private final CompilerCheck check;
    private final Log log;
    private final Map<Triplet, Toolchain> ready = new ConcurrentHashMap<>();

    public Toolchains(Commands commands, Triplet host, ToolchainChoice choice, ZigProvider supply, Store store) {
        this.host = host;
        this.machine = commands.machine();
        this.own = new MachineCompilers(commands.machine(), host);
        this.choice = choice;
        this.zig = new ZigSetup(supply, commands, store);
        this.check = new CompilerCheck(commands, store);
        this.log = commands.log();
    }

    public Machine machine() {
        return machine;
    }

    public Triplet host() {
        return host;
    }

    /** The compilers, ready to run, or an error that says how to get them. {@code purpose} completes "needed to …". */
    public Toolchain require(Triplet target, String purpose) {
        return ready.computeIfAbsent(target, key -> prepare(target, purpose));
    }

    /** The compilers that would be tried first. If they are zig's, they cannot be run before {@link #require}. */
    public Optional<Toolchain> find(Triplet target) {
        return machines(target)
                .or(() -> zigTarget(target)
                        .map(name -> new Toolchain(
                                Toolchain.Flavor.ZIG, List.of("zig", "cc"), List.of("zig", "c++"), zigIdentity(name))));
    }

    /** What stands for the target's compilers in a cache key. */
    public String identity(Triplet target) {
        return find(target).map(Toolchain::identity).orElse("none");
    }

    /**
     * Adds the compilers to a key. What zig was asked to make is kept apart from what others made, which may need a newer
     * system. Otherwise any compiler's result serves from a binary cache, and on a machine with none from its own cache too.
     */
    public CacheKey keyed(CacheKey key, Triplet target) {
        CacheKey local = key.withLocal(COMPILER, identity(target));
        if (wantsZig(target)) {
            return local.with("toolchain", identity(target)).with("copies of libc++", "work together");
        }
        return machines(target).isEmpty() && !own.areNamed(target) ? local.openTo(COMPILER) : local;
    }

    /** Whether zig is the first choice for the target, and can be had. */
    public boolean canUseZig(Triplet target) {
        return machines(target).isEmpty()
                && zigTarget(target).isPresent()
                && zig.obstacle().isEmpty();
    }

    /** Why {@link #require} is bound to fail, as far as that shows without running anything. */
    public Optional<PortException> absence(Triplet target, String purpose) {
        boolean some = machines(target).isPresent() || canUseZig(target);
        return some ? Optional.empty() : Optional.of(missing(target, purpose, own.absence(target)));
    }

    /** What to install to have the target's compilers, where its system has a name for that. */
    public Optional<String> product(Triplet target) {
        return own.product(target);
    }

    /** Why zig cannot be had, if it was asked for in place of the machine's compilers. */
    public Optional<Reason> zigObstacle(Triplet target) {
        return wantsZig(target) ? zig.obstacle() : Optional.empty();
    }

    private Toolchain prepare(Triplet target, String purpose) {
        Optional<Toolchain> found = machines(target);
        Optional<String> zigTarget = zigTarget(target);
        Optional<String> fault = found.isEmpty()
                ? Optional.of(own.absence(target))
                : zigTarget.flatMap(name -> check.fault(found.get(), target));
        if (fault.isEmpty()) {
            return found.orElseThrow();
        }
        if (zigTarget.isEmpty()
                || (choice == ToolchainChoice.AUTO && zig.obstacle().isPresent())) {
            throw missing(target, purpose, fault.get());
        }
        if (choice == ToolchainChoice.AUTO) {
            log.info("compiling for " + target + " with " + zig.title() + ", since " + fault.get());
        }
        String name = zigTarget.get();
        Zig program = zig.obtain(target, name);
        return new Toolchain(
                Toolchain.Flavor.ZIG,
                program.compiler("cc", name),
                program.compiler("c++", name),
                zigIdentity(name),
                program);
    }

    /** The machine's compilers, unless zig was asked for in their place. */
    private Optional<Toolchain> machines(Triplet target) {
        return wantsZig(target) ? Optional.empty() : own.find(target);
    }

    private boolean wantsZig(Triplet target) {
        return choice == ToolchainChoice.ZIG && !own.areNamed(target);
    }

    /** zig's name for the target, if zig may serve it. */
    private Optional<String> zigTarget(Triplet target) {
        return choice == ToolchainChoice.SYSTEM || own.areNamed(target) ? Optional.empty() : Zig.target(target, host());
    }

    private String zigIdentity(String zigTarget) {
        return zig.title() + " for " + zigTarget;
    }

    private PortException missing(Triplet target, String purpose, String ownFault) {
        Optional<Reason> obstacle = zigTarget(target).flatMap(name -> zig.obstacle());
        ErrorKind kind = wantsZig(target) && obstacle.filter(Reason::isOffline).isPresent()
                ? ErrorKind.OFFLINE
                : ErrorKind.TOOL_MISSING;
        PortException failure = new PortException(kind, "a C++ compiler for " + target + " is needed to " + purpose);
        if (!wantsZig(target)) {
            failure.evidence(ownFault)
                    .hint("install " + own.product(target).orElse("one") + ", or name it in the variable "
                            + own.variable("CXX", target));
        } else if (zigTarget(target).isEmpty()) {
            failure.evidence("zig serves x64 and arm64 on linux, mingw and osx")
                    .hint("choose such a triplet, or leave ", Hint.option("toolchain"), " out");
        }
        obstacle.ifPresent(why -> {
            failure.evidence(zig.title() + " would serve, but " + why.text());
            why.hints().forEach(hint -> failure.hint("for zig, ", hint));
        });
        return failure;
    }
}
