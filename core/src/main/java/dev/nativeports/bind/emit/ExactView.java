package dev.nativeports.bind.emit;

import dev.nativeports.bind.api.Api;
import dev.nativeports.bind.api.InterfaceAnalysis;
import dev.nativeports.bind.facade.ExactClass;
import dev.nativeports.format.c.CType;
import dev.nativeports.format.c.Origin;
import java.util.List;
import java.util.Optional;

/** Shows the writers of {@code <Port>Api} what one platform's exact class has. */
record ExactView(WriterContext context, PlatformWriter writer) implements ExactClass {
    @Override
    public InterfaceAnalysis analysis() {
        return context.analysis();
    }

    @Override
    public Type type(CType declared) {
        JavaType type = context.types().map(declared);
        JavaType.Shortcut shortcut = type.shortcut();
        JavaType.Loose loose = type.loose();
        boolean unsigned =
                declared.resolved() instanceof CType.Basic basic && basic.name().startsWith("UNSIGNED");
        int bits = Math.min(Long.SIZE - 1, type.abi().bytes * Byte.SIZE - (unsigned ? 0 : 1));
        return new Type(
                type.given(""),
                type.taken(""),
                shortcut == null ? null : shortcut.name(),
                loose != null,
                loose != null && loose.wider(),
                (1L << bits) - 1);
    }

    @Override
    public List<String> parameterNames(Api.Callable function) {
        return CallWriter.names(function.type());
    }

    @Override
    public String javadoc(Origin origin, String declaration, String indent) {
        return context.comments().javadoc(origin, declaration, indent);
    }

    @Override
    public Optional<String> directCall(Api.Callable function, Direct purpose, List<String> arguments) {
        return writer.writerOf(function.name()).flatMap(methods -> methods.direct(purpose, arguments));
    }

    @Override
    public void allowAnyMix(Api.Callable function) {
        writer.allowAnyMix(function.name());
    }
}
