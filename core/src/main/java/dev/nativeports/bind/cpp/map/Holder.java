package dev.nativeports.bind.cpp.map;

import dev.nativeports.bind.cpp.map.Site.Keeping;
import dev.nativeports.bind.cpp.model.CppType;

/** What the members of the object that a call makes or changes say of the arguments that it may keep. */
record Holder(Site site, Facts facts) {
    boolean mayKeep(CppType type) {
        return site.keeps(Keeping.MEMORY) && !site.assigns() && canPointTo(type);
    }

    /** Whether the function says that it stores something, and a member is a pointer to just this type. */
    boolean isGivenPlaceFor(CppType type) {
        return (site.keeps(Keeping.MEMORY) || site.registers())
                && site.holder().filter(holder -> facts.pointsTo(holder, type)).isPresent();
    }

    boolean copies(CppType element) {
        return !site.assigns()
                && site.holder()
                        .filter(holder -> facts.ownsArraysOf(holder, element))
                        .isPresent();
    }

    boolean canPointTo(CppType type) {
        return site.holder().filter(holder -> facts.mayPointTo(holder, type)).isPresent();
    }

    boolean isNewView() {
        return site.keeping() == Keeping.ALL
                && site.holder().filter(facts::isView).isPresent();
    }
}
