#version 330 core
uniform mat4 projection;
uniform vec3 across;
uniform vec3 upward;
in vec4 centre_and_radius;
in vec4 spot_colour;
out vec2 offset;
flat out vec4 colour;

void main() {
    offset = 2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1) - 1.0;
    colour = spot_colour;
    vec3 reach = centre_and_radius.w * (offset.x * across + offset.y * upward);
    gl_Position = projection * vec4(centre_and_radius.xyz + reach, 1.0);
}
