package dev.nativeports.bind.cpp.plan;

import dev.nativeports.bind.cpp.map.BoundType;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The signatures that a Java class has, and those that it inherits and so may only have in one way. */
final class Signatures {
    private static final Set<String> RESERVED = Set.of(
            "close()",
            "owned()",
            "released()",
            "getClass()",
            "notify()",
            "notifyAll()",
            "finalize()",
            "wait()",
            "wait(long)",
            "wait(long,int)");

    private static final Map<String, String> OF_OBJECT = Map.of("toString()", "java.lang.String", "hashCode()", "int");

    private final Context context;
    private final Map<String, Offer> own = new LinkedHashMap<>();
    private final @Nullable BoundType parent;

    Signatures(Context context, Scope scope) {
        this.context = context;
        this.parent = scope.owner().map(owner -> owner.bound().parent()).orElse(null);
        context.offers().put(scope.java().name(), own);
    }

    Optional<Offer> own(String signature) {
        return Optional.ofNullable(own.get(signature));
    }

    Optional<Offer> inherited(String signature) {
        return ancestors()
                .flatMap(type -> Stream.ofNullable(context.offersOf(type).get(signature)))
                .findFirst();
    }

    /** Its own methods, and then those of each class above it. */
    List<Map.Entry<String, Offer>> all() {
        return Stream.concat(Stream.of(own), ancestors().map(context::offersOf))
                .flatMap(offers -> offers.entrySet().stream())
                .toList();
    }

    void add(String signature, Offer offer) {
        own.putIfAbsent(signature, offer);
    }

    /** Whether Java lets the class declare this, given what it inherits. */
    boolean allows(String signature, Offer offer) {
        if (offer.name().isEmpty()) {
            return true;
        } else if (RESERVED.contains(signature)) {
            return false;
        } else if (OF_OBJECT.containsKey(signature) || signature.equals("clone()")) {
            boolean fits = OF_OBJECT.containsKey(signature)
                    ? offer.result().equals(OF_OBJECT.get(signature))
                    : offer.result().contains(".");
            if (!fits || offer.isStatic() || offer.isProtected()) {
                return false;
            }
        }
        return inherited(signature)
                .map(above -> above.isStatic() == offer.isStatic()
                        && above.parameters().equals(offer.parameters())
                        && (above.overrides().isEmpty() || !Collections.disjoint(above.overrides(), offer.overrides()))
                        && (above.isProtected() || !offer.isProtected())
                        && (above.result().equals(offer.result())
                                || context.catalog().isA(offer.result(), above.result())))
                .orElse(true);
    }

    private Stream<BoundType> ancestors() {
        return Stream.iterate(Optional.ofNullable(parent), Optional::isPresent, type -> type.map(BoundType::parent))
                .map(Optional::orElseThrow);
    }
}
