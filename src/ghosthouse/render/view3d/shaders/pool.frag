#version 330 core
in vec2 offset;
flat in vec4 colour;
out vec4 pixel;

void main() {
    float strength = max(1.0 - dot(offset, offset), 0.0);
    pixel = colour * strength * strength;
}
