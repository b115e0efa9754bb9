import nativeports.libuv.LibuvApi.UV_EOF
import nativeports.libuv.LibuvApi.uv_err_name

fun main() = println("Kotlin sees " + uv_err_name(UV_EOF))
