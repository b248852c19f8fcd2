#version 330 core
uniform float halo_radii;
in vec2 offset;
flat in vec4 colour;
out vec4 pixel;

void main() {
    vec2 on_ball = offset * halo_radii;
    float radius = length(on_ball);
    float cover = clamp((1.0 - radius) / fwidth(radius) + 0.5, 0.0, 1.0);
    float light = 1.2 - 0.38 * length(on_ball - vec2(-0.3, 0.4));
    float halo = max(1.0 - length(offset), 0.0);
    pixel = vec4(colour.rgb * mix(0.6 * halo * halo, light, cover), cover);
}
