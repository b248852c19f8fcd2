#version 330 core
uniform sampler2D mask;
uniform vec3 colour;
in vec2 spot;
out vec4 pixel;

void main() {
    pixel = vec4(colour, 1.0) * texelFetch(mask, ivec2(spot), 0).r;
}
