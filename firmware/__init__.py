"""The buzzer box's sketch, its built image and its simulator."""
