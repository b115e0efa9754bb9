package dev.nativeports.bind.union;

import java.util.List;

/**
 * The members of a port's class on one platform.
 *
 * @param platform its name in a jar
 * @param superseded methods that a more exact result has replaced, and that compiled programs still call
 */
public record PlatformApi(
        String platform,
        List<JavaField> fields,
        List<JavaMethod> methods,
        List<JavaMethod> superseded,
        List<JavaClass> classes) {}
