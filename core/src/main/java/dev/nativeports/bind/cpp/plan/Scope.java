package dev.nativeports.bind.cpp.plan;

import dev.nativeports.bind.cpp.map.BoundType;
import dev.nativeports.bind.cpp.model.CppRecord;
import java.util.Optional;

/**
 * A Java class that gets methods.
 *
 * @param owner absent for a package's {@code Functions}
 */
record Scope(JavaType java, Optional<Owner> owner) {
    /**
     * A bound class.
     *
     * @param subclass the key of the C++ class through which Java overrides its virtual functions, or 0
     */
    record Owner(CppRecord record, BoundType bound, long subclass) {}

    /** The pieces of C++ for free functions need not be compiled together. */
    String group(String function) {
        return owner.isPresent() ? java.name() : java.name() + "." + function;
    }

    boolean isInstance() {
        return owner.filter(each -> each.record().type().needsInstantiation()).isPresent();
    }
}
