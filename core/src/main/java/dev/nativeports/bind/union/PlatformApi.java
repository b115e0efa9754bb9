package dev.nativeports.bind.union;

import java.util.List;

/**
 * The members of a port's class on one platform.
 *
 * @param platform its name in a jar
 */
public record PlatformApi(String platform, List<JavaField> fields, List<JavaMethod> methods, List<JavaClass> classes) {}
